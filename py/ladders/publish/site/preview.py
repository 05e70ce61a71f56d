"""The picture that goes with a shared link. It holds no text, so it needs no font."""

from resvg_py import svg_to_bytes

from ladders.page.standalone import styles
from ladders.page.templating import render
from ladders.publish.authoring.edition import Edition


def preview_png(edition: Edition) -> bytes:
    svg = render("parts/preview.svg", board=edition.settings.game.board, styles=styles())
    return bytes(svg_to_bytes(svg_string=str(svg).strip(), skip_system_fonts=True))
