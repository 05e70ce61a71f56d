"""Styles that look right and cost every redraw dearly."""

import re
from pathlib import Path

SITE = Path(__file__).parents[1] / "site"
ASKS_THE_PAGE = re.compile(r"(?:(?<![\w-])(?:html|body|main)|:root|\.chapter)\S*:has\((?!>)")


def test_no_style_for_the_screen_asks_what_the_whole_page_holds():
    """Chromium would then restyle hundreds of elements at each redraw of any figure."""
    assert ASKS_THE_PAGE.search("body:not(:has(#worth)) .why")
    for path in SITE.rglob("*.css"):
        on_screen = re.sub(r"(?ms)^@media print \{.*?^\}", "", path.read_text("utf-8"))
        assert not ASKS_THE_PAGE.search(on_screen), path.name
