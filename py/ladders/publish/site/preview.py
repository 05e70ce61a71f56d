"""The picture that goes with a shared link: the first screen's title, task and board."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import wrap

from resvg_py import svg_to_bytes

from ladders.page.pictures import collecting
from ladders.page.standalone import as_xml, styles
from ladders.page.templating import render
from ladders.publish.archives import Files, write_tree
from ladders.publish.authoring.edition import Edition

_IN_OUR_FONTS = re.compile("[ -~\xa0-\xff–—‘’“”]*")


def preview_png(edition: Edition, fonts: Files) -> bytes:
    with collecting() as drawn:
        render("parts/lone-board.html", subject=edition.settings.game.board)
    title = edition.title * bool(_IN_OUR_FONTS.fullmatch(edition.title))
    svg = render(
        "parts/preview.svg",
        lines=wrap(title, 14, max_lines=5, placeholder="…"),
        has_challenge=edition.is_whole_essay,
        board=as_xml(drawn[0].svg),
        styles=styles(),
    )
    with TemporaryDirectory() as folder:
        write_tree(Path(folder), fonts)
        return bytes(svg_to_bytes(str(svg).strip(), skip_system_fonts=True, font_dirs=[folder]))
