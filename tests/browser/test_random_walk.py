"""A seeded reader who presses everything."""

import re
from random import Random
from urllib.parse import parse_qsl, urlsplit

import ladders
from ladders.drawing.numbers import number
from ladders.game.presets import describe
from ladders.game.settings import Settings
from support.essay import live, open_running, settle

CONTROLS = (
    "[data-view] :is(button, input, select, summary, a[data-load], [role=application])"
    ":not([data-embed], [data-copy-link], [popovertarget], [type=file], [aria-disabled=true])"
    ":not([data-figure=console] *, .data > summary):visible"
)
TYPED = ["1", "2", "7", "15", "40", "2d6", "1,1,2,5", "0", "nonsense"]
OWN_GAME = {"search", "wall", "compare"}


def use(control, random):
    kind = control.evaluate("e => e.role === 'application' ? 'picture' : e.type ?? 'link'")
    if kind == "picture":
        for key in [*random.choices(["ArrowRight", "ArrowUp"], k=5), "Enter"]:
            control.press(key)
    elif kind == "range":
        control.press(random.choice(["Home", "End", "PageUp", "ArrowLeft"]))
    elif kind == "select-one":
        options = control.locator("option:not([disabled])").all()
        control.select_option(random.choice(options).get_attribute("value"))
    elif kind in ("text", "number"):
        control.fill(random.choice(TYPED if kind == "text" else TYPED[:5]))
    else:
        control.evaluate("e => { e.scrollIntoView({block: 'center'}); e.click(); }")


def assert_up_to_date(page):
    settle(page)
    query = dict(parse_qsl(urlsplit(page.url).query, keep_blank_values=True))
    game = Settings.from_query(query).game
    assert live(page, "mean").text_content() == number(ladders.chain(game).mean)
    for figure in page.locator("figure[data-figure]").all():
        if figure.get_attribute("data-figure") not in OWN_GAME:
            assert describe(game) in figure.locator(".colophon .rules").text_content()
    assert re.findall(r"\b(?:NaN|nan|inf|undefined|Traceback)\b", page.inner_text("main")) == []


def test_a_random_walk_over_every_view_leaves_no_error_nan_or_stale_figure(page):
    random = Random(2)
    open_running(page)
    views = [view for view in page.locator("[data-view]").all() if view.locator("button").count()]
    used = 0
    for _ in range(4):
        for view in random.sample(views, len(views)):
            controls = view.locator("*").and_(page.locator(CONTROLS))
            if count := controls.count():
                use(controls.nth(random.randrange(count)), random)
                used += 1
                page.wait_for_function("v => v.ariaBusy === 'false'", arg=view.element_handle())
        assert_up_to_date(page)
    assert used > 60
