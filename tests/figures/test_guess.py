import re

import pytest

from ladders import browser
from ladders.book import opened
from ladders.page.templating import TEMPLATES
from support.books import essay_book


@pytest.mark.parametrize("name", sorted(it.stem for it in TEMPLATES.glob("figures/guess/*")))
def test_no_reply_runs_two_sentences_together(name, site):
    def drawn(events):
        with opened(essay_book(site)):
            return browser.draw(f"guess/{name}", {}, {}, {}, events)["html"]

    options = re.findall(r'data-memory="guess" value="([^"]*)"', drawn([]))
    assert options
    for value in options:
        reply = drawn([{"memory": "guess", "value": value}]).partition('class="answer"')[2]
        assert not re.search(r"[.!?:][A-Z]", reply.striptags())
