"""The reader's own target, by mouse and by keyboard."""

from playwright.sync_api import expect

FIGURE = '[data-figure="target"]'


def test_its_first_touches_need_no_python(page):
    page.context.route("**/*.zip", lambda _: None)
    page.goto("embed/target.html")
    page.get_by_role("slider", name="Reach").fill("6")
    expect(page.locator("[data-value=mixing-time]")).to_have_text("4")


def test_a_bar_is_dragged_and_nudged_and_its_matrix_opens(page):
    page.goto("index.html#target")
    figure = page.locator(FIGURE)
    mixing = figure.locator("[data-value=mixing-time]")
    lane = figure.locator('[data-handle="4"] .lane')
    lane.hover()
    box = lane.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + 5, box["y"] + 0.2 * box["height"], steps=5)
    expect(mixing).not_to_have_text("92")
    page.mouse.up()
    page.wait_for_url("**/*target.weights=2,8,20,8,20,1,*")
    figure.locator(".plot").press("ArrowDown")
    page.wait_for_url("**/*target.weights=2,8,20,8,19*")
    page.go_back()
    expect(mixing).to_have_text("92")
    figure.get_by_role("button", name="Open its matrix").click()
    chain = page.locator('[data-figure="any-chain"]')
    expect(chain.locator("tr.exact td").first).to_have_text("1/34")
    expect(chain).to_be_in_viewport()
