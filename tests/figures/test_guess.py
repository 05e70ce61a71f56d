import re

import pytest

from ladders import browser
from ladders.page.templating import TEMPLATES


@pytest.mark.parametrize("name", sorted(it.stem for it in TEMPLATES.glob("figures/guess/*")))
def test_no_reply_runs_two_sentences_together(name):
    def drawn(events):
        return browser.draw(f"guess/{name}", {}, {}, {}, events)["html"]

    options = re.findall(r'data-memory="guess" value="([^"]*)"', drawn([]))
    assert options
    for value in options:
        reply = drawn([{"memory": "guess", "value": value}]).partition('class="answer"')[2]
        assert not re.search(r"[.!?:][A-Z]", reply.striptags())
