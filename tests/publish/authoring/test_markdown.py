"""Markdown as authors bring it from other tools: it works, or it stops the build."""

import re
from xml.etree import ElementTree

import pytest

from ladders import GameError
from ladders.publish.authoring.chapters import read_chapters
from ladders.publish.authoring.edition import Edition


@pytest.fixture
def chapters(tmp_path):
    def read(*texts):
        paths = [tmp_path / f"{name}.md" for name in ("mine", "next")[: len(texts)]]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text, encoding="utf-8")
        return read_chapters(Edition(chapters=paths))[0]

    return read


@pytest.mark.parametrize("around", ["$${}$$", "$$\n{}\n$$", "So\n$$\n{}\n$$\nand", "$$ {} $$"])
@pytest.mark.parametrize("environment", ["aligned", "align*", "cases", "pmatrix", "dcases"])
def test_rows_and_columns_in_a_formula_become_a_table(chapters, around, environment):
    latex = rf"\begin{{{environment}}} a &= 1 \qquad c \\ b &= 2 \end{{{environment}}}"
    [chapter] = chapters("# Mine\n\n" + around.format(latex))
    [math] = re.findall("<math.*?</math>", chapter.html)
    rows = ElementTree.fromstring(math).findall(".//mtr")
    cells = [["".join(cell.itertext()) for cell in row] for row in rows]
    assert cells == [["a", "=1c"], ["b", "=2"]]
    assert "$" not in chapter.html


def test_rows_outside_any_environment_are_rows_too(chapters):
    [chapter] = chapters("# Mine\n\n" + r"$$a = 1 \\ b = 2$$")
    assert chapter.html.count("<mtr>") == 2


def test_each_chapter_has_its_own_footnotes_and_they_may_hold_live_values(chapters):
    text = "# Mine\n\nAbout {{ mode }}.[^a] Or.^[{{ shortest }}]\n\n[^a]: It is {{ mean }}."
    html = "".join(chapter.html for chapter in chapters(text, text))
    ids = re.findall(r' id="(fn[^"]+)"', html)
    assert len(ids) == 8
    assert sorted(set(ids)) == sorted(re.findall(r'href="#(fn[^"]+)"', html))
    assert "39.23" in html
    assert "[^" not in html


@pytest.mark.parametrize(
    "top",
    [
        "---\ntitle: 'Week 7: periods'\nauthor: [A, B]\nformat:\n  html: default\n---\n",
        "---\ntitle: Another\n---\n\n# Week 7: periods\n",
        "---\n---\n# Week 7: periods\n",
    ],
)
def test_front_matter_is_not_shown_and_may_give_the_title(chapters, top):
    [chapter] = chapters(f"{top}\nText.")
    assert (chapter.title, chapter.html) == ("Week 7: periods", "<p>Text.</p>\n")


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("::: {.callout-note}\nMind.\n:::", 3, "“::: {.callout-note}” would be shown"),
        ("Text\n\n::: callout-tip\nMind.\n:::", 5, "::: fold Title"),
        ("> [!NOTE]\n> Mind.", 3, "“[!NOTE]” would be shown"),
        ("$$a = 1$$ {#eq-one}", 3, "“{#eq-one}” would be shown"),
        ("$$\na = 1\n$$ {#eq-one}\n\nText.\n\n$$b$$", 3, "“{#eq-one}”"),
        ("$$a = 1$$ (one)", 3, "cannot have the label “one”"),
        ("See @eq-one.", 3, "“@eq-one” would be shown"),
        ("## More {#sec-more}", 3, "“{#sec-more}”"),
        ("A [x]{.ladders}.", 3, "no colour called “ladders”. Did you mean “ladder”?"),
        ("::: fold Why\nBecause.\n\nMore.", 3, "fold is not closed"),
        ("::: fold One\nText.\n\n::: fold Two\nText.\n:::", 6, "fold is not closed"),
        ("Text.\n\n:::", 5, "“:::” would be shown"),
        ("Text.[^1]", 3, "A footnote needs its text"),
        ("Text.\n\n[^1]: Lost.", 1, "Nothing points to the footnote [^1]"),
        ("$$a = 1", 3, "between $$ and $$"),
        (r"\begin{align} a \end{align}", 3, "between $$ and $$"),
        (r"$$\frac{a \\ b}{2}$$", 3, "only inside aligned"),
    ],
)
def test_what_would_show_as_raw_text_stops_the_build(chapters, text, line, words):
    with pytest.raises(GameError, match=rf"mine.md, line {line}: .*{re.escape(words)}"):
        chapters(f"# Mine\n\n{text}")


def test_front_matter_may_name_the_topic(chapters):
    [chapter] = chapters("---\ntopic: Periods\n---\n\n# Week 7")
    assert (chapter.title, chapter.topic) == ("Week 7", "Periods")


def test_front_matter_that_is_not_yaml_is_refused(chapters):
    with pytest.raises(GameError, match="line 1: The front matter must be YAML"):
        chapters("---\ntitle: Week 7: periods\n---\n\nText.")


def test_code_may_show_any_markup_and_an_author_with_styles_may_name_classes(chapters):
    [chapter] = chapters("# Mine\n\n<style>.big {}</style>\n\n`::: x [^1] $$` [x]{.big} a@eq-b.org")
    assert '<span class="big">' in chapter.html
