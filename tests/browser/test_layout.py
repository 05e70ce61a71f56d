"""Every figure fits a laptop, a phone and a projector, and guesses are real. None needs Python."""

import re

import pytest
from playwright.sync_api import expect

from ladders.page.registry import FIGURES
from support.essay import SMALL_TEXT
from support.frames import iframe, parent_page

LAPTOP, PHONE = {"width": 1280, "height": 720}, {"width": 375, "height": 667}
PROJECTOR = {"width": 1920, "height": 1080}
SHOWN_TEXT = """figure => [...figure.querySelectorAll("*")]
    .filter(e => e.checkVisibility({opacityProperty: true}))
    .flatMap(e => [...e.childNodes].map(node => node.data?.trim()).filter(Boolean))
    .join(" ")"""


@pytest.fixture(scope="module")
def opened(watched_page):
    with watched_page() as page:
        page.context.route("**/*.zip", lambda _: None)  # Nothing here may wait for Python.
        yield page


@pytest.fixture
def essay(opened):
    """The essay, fresh, in a laptop's window."""
    opened.set_viewport_size(LAPTOP)
    opened.goto("index.html")
    opened.evaluate("document.fonts.ready")
    return opened


def figure(page, name):
    return page.locator(f'[data-figure="{name}"]')


def to_top(element):
    element.evaluate("element => element.scrollIntoView()")


def test_every_figure_fits_under_the_bar_of_a_laptop(essay):
    room = LAPTOP["height"] - essay.locator(".top").bounding_box()["height"]
    heights = {name: figure(essay, name).bounding_box()["height"] for name in FIGURES[1:]}
    assert {name: height for name, height in heights.items() if height > room} == {}


@pytest.mark.parametrize("window", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_no_label_is_under_14_px(essay, window):
    essay.set_viewport_size(window)
    found = {name: figure(essay, name).evaluate(SMALL_TEXT, 14) for name in FIGURES}
    assert {name: small for name, small in found.items() if small} == {}


def test_on_a_phone_docked_controls_are_in_sight_with_the_top_of_their_figure(essay):
    essay.set_viewport_size(PHONE)
    for docked in essay.locator("figure:has(.dock)").all():
        to_top(docked)
        expect(docked.locator(".dock").first).to_be_in_viewport(ratio=0.95)


@pytest.mark.parametrize("window", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_the_first_screen_holds_the_title_the_task_and_the_whole_board(essay, window):
    essay.set_viewport_size(window)
    for part in ("h1", ".standfirst", ".challenge .task", ".challenge .squares"):
        expect(essay.locator(part)).to_be_in_viewport(ratio=1)
    expect(essay.locator(".standfirst")).to_contain_text("Snakes and Ladders")


@pytest.mark.parametrize("window", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_the_bar_names_the_chapter_and_opens_the_contents(essay, window):
    essay.set_viewport_size(window)
    place, contents = essay.locator(".place"), essay.get_by_role("navigation", name="Contents")
    to_top(figure(essay, "mixing"))
    expect(place).to_contain_text("How long must it walk?")
    place.click()
    expect(contents.locator("[aria-current]")).to_be_in_viewport(ratio=1)
    assert contents.evaluate("list => list.scrollWidth == list.clientWidth")
    contents.get_by_role("link", name="Only the square matters").click()
    expect(contents).to_be_hidden()
    expect(place).to_contain_text("3. Only the square matters")
    heading, bar = (essay.locator(part).bounding_box() for part in ("#matrix > h2", ".top"))
    assert 0 < heading["y"] - bar["height"] < 100


def test_a_clicker_walks_through_figures_that_fit_a_projector_and_read_from_the_back(essay):
    essay.set_viewport_size(PROJECTOR)
    figure(essay, FIGURES[0]).get_by_role("button", name="Full screen").click()
    essay.wait_for_function("document.fullscreenElement")
    faults = {}
    for name in FIGURES:
        expect(essay.locator("figure:visible")).to_have_attribute("data-figure", name)
        overflow = essay.locator("main").evaluate("main => main.scrollHeight - main.clientHeight")
        faults[name] = essay.locator("body").evaluate(SMALL_TEXT, 24) or overflow
        essay.keyboard.press("PageDown")
    assert {name: fault for name, fault in faults.items() if fault} == {}

    essay.keyboard.press("PageUp")
    essay.keyboard.press("Escape")
    left_on = figure(essay, FIGURES[-2])
    expect(left_on.get_by_role("button", name="Full screen")).to_be_focused()
    expect(left_on).to_be_in_viewport(ratio=0.9)
    expect(essay.locator("figure:visible")).to_have_count(len(FIGURES))


@pytest.mark.parametrize("allow", ["fullscreen", ""])
def test_a_frame_goes_full_screen_if_allowed_and_else_is_filled(watched_page, site, allow):
    frame = iframe("embed/play.html", more=f'allow="{allow}"')
    with parent_page(watched_page, site, frame) as page:
        page.goto("parent.html")
        embed = page.frames[1]
        embed.get_by_role("button", name="Full screen").click()
        expect(embed.locator("footer")).to_be_hidden()
        page.wait_for_function("allowed => !!document.fullscreenElement === !!allowed", arg=allow)
        embed.get_by_role("button", name="Exit full screen").click()
        expect(embed.locator("footer")).to_be_visible()


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("spinner", r"(best:|size) 15"),
        ("greedy", r"10\.1%"),
        ("best", r"10\.1[78]"),
        ("wall", "another try"),
    ],
)
def test_only_the_answer_is_hidden_and_only_while_the_question_is_in_view(essay, question, answer):
    guess = essay.locator(f'[data-view="guess/{question}"]')
    following = guess.locator("xpath=following::figure[1]")
    guess.evaluate("guess => guess.scrollIntoView({block: 'center'})")
    expect(guess).to_contain_class("asking")
    hidden = following.evaluate(SHOWN_TEXT)
    guess.locator(".question").evaluate("it => scrollBy(0, it.getBoundingClientRect().bottom - 50)")
    expect(guess).not_to_contain_class("asking")
    shown = following.evaluate(SHOWN_TEXT)
    assert [bool(re.search(answer, text)) for text in (hidden, shown)] == [False, True]
    assert len(hidden) > 0.6 * len(shown)


def test_a_reader_who_will_not_guess_is_told_and_so_is_a_printer(essay):
    guess = essay.locator('[data-view="guess/greedy"]')
    guess.evaluate("guess => guess.scrollIntoView({block: 'center'})")
    expect(guess).to_contain_class("asking")
    assert "10.1%" not in guess.inner_text()
    essay.emulate_media(media="print")
    assert "10.1%" in guess.inner_text()
    essay.emulate_media(media="null")
    guess.get_by_text("Just tell me").click()
    assert "10.1%" in guess.inner_text()
    expect(guess).not_to_contain_class("asking")


def test_the_board_prints_by_itself_on_one_sheet_of_the_shorter_paper(essay):
    essay.evaluate("() => { window.print = () => {} }")
    figure(essay, "play").get_by_text("Print the board").click()
    assert len(re.findall(rb"/Type /Page\b", essay.pdf(format="Letter"))) == 1
    expect(essay.locator("figure:visible")).to_have_count(len(FIGURES))
