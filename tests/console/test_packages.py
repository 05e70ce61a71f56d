import sys
from types import SimpleNamespace

import pytest

from ladders.console.packages import use_index


@pytest.mark.parametrize(
    ("index", "given"),
    [
        ("https://index.example/", "https://index.example"),
        ("https://index.example/{package_name}/", "https://index.example/{package_name}/"),
    ],
)
def test_micropip_gets_an_address_that_it_can_add_a_name_to(index, given, monkeypatch):
    urls = []
    monkeypatch.setitem(sys.modules, "micropip", SimpleNamespace(set_index_urls=urls.append))
    use_index(index)
    assert urls == [given]
