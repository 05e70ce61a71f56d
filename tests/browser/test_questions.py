"""The essay's questions, which check themselves."""

from playwright.sync_api import expect

from support.browsers import wait_for_python


def test_a_miss_gets_the_hint_and_a_hit_the_reason_even_without_python(page):
    page.add_init_script("delete window.WebAssembly")
    page.goto("index.html#question-part-1-memory")
    box = page.locator("#question-part-1-memory")
    hint, why = box.locator(".hint"), box.get_by_text("Markov property")
    for choice, shown, hidden in [("You", hint, why), ("Neither", why, hint)]:
        box.get_by_role("radio", name=choice, exact=True).press("Space")
        box.get_by_role("radio", name=choice, exact=True).press("Enter")
        expect(shown).to_be_visible()
        expect(hidden).to_be_hidden()


def test_a_number_is_checked_against_the_pages_game(page):
    page.goto("index.html#question-part-1-visits")
    box = page.locator("#question-part-1-visits")
    expect(page.locator("html")).to_have_attribute("data-python", "idle")
    box.get_by_role("textbox", name="starting row").fill("[1] 39.22512")
    wait_for_python(page)
    box.get_by_role("button", name="Check").click()
    expect(box.get_by_role("status")).to_contain_text("Right.")
    page.locator("[name=spinner]").fill("15")
    expect(box.get_by_role("status")).to_contain_text("The game has changed")
    box.get_by_text("Just tell me").click()
    expect(box.get_by_role("status")).to_have_text("The answer is 25.81.")
    expect(box.locator(".why [data-value=mean]")).to_have_text("25.81")
