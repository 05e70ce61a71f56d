"""practice.html on a phone. Its tests share one Python."""

import pytest
from playwright.sync_api import expect

from support.bank import gambler, two_machines
from support.essay import settle

PASTE = """(cell, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    cell.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
}"""


@pytest.fixture(scope="module")
def practice(watched_page):
    with watched_page(viewport={"width": 375, "height": 700}) as page:
        page.goto("index.html")
        page.locator('a[href^="practice.html"]').first.click()
        expect(page.locator("[data-another]")).to_have_count(20)
        expect(page.locator("html")).to_have_attribute("data-python", "idle")
        assert page.evaluate("document.documentElement.scrollWidth") == 375
        yield page


def check(problem, said):
    problem.get_by_role("button", name="Check").first.click()
    expect(problem.locator(".remarks").first).to_contain_text(said)


def test_a_pasted_matrix_is_told_its_wrong_cell_and_then_worked_through(practice):
    problem = practice.locator("#two-machines")
    [right] = two_machines(" ".join(problem.inner_text().split()))
    cells = problem.locator("table input")
    cells.first.evaluate(PASTE, str([list(map(float, right[k : k + 3])) for k in (0, 3, 6)]))
    cells.nth(4).fill("0")
    check(problem, "Row 1 adds up to")
    expect(problem.locator("[aria-invalid]")).to_have_accessible_name("1 → 1")
    expect(problem.locator(".why")).not_to_have_attribute("open", "")
    cells.nth(1).press("ArrowDown")
    practice.keyboard.type(f"{right[4]}\n")
    expect(problem.locator(".remarks")).to_have_text("Right.")
    expect(problem.locator(".why math").last).to_be_visible()


def test_try_another_changes_one_problem_and_the_link_and_the_browser_remember(practice):
    problem, other = practice.locator("#gambler"), practice.locator("#forecast > p").first
    wording = problem.locator("> p").first
    seen, unchanged = [wording.inner_text()], other.inner_text()
    for _ in range(2):
        problem.get_by_role("button", name="Try another").click()
        expect(wording).not_to_have_text(seen[-1])
        settle(practice)
        seen.append(wording.inner_text())
        expect(problem.locator("table input").first).to_have_value("")
        for cell, right in zip(
            problem.locator("table input").all(), *gambler(seen[-1]), strict=True
        ):
            cell.fill(str(right))
        check(problem, "Right.")
    expect(other).to_have_text(unchanged)
    practice.go_back()
    expect(wording).to_have_text(seen[1])
    assert "gambler." in practice.url
    practice.reload()
    expect(wording).to_have_text(seen[1])
    expect(problem.locator(".asked")).to_contain_class("solved")
