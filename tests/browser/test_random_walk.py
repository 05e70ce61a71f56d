"""A seeded reader who presses everything, the browser's own buttons too."""

import re
from functools import partial
from random import Random
from urllib.parse import parse_qsl

import pytest

import ladders
from ladders.drawing.numbers import number
from ladders.game.presets import describe, preset_name
from ladders.game.settings import Settings
from ladders.page import registry
from ladders.page.fields import set_view
from support.browsers import wait_for_python
from support.essay import open_running, settle

CONTROLS = (
    "[data-view] :is(button, input, select, summary, a[data-load], [role=application])"
    ":not([data-embed], [data-copy-link], [popovertarget], [type=file], [aria-disabled=true])"
    ":not([data-lecture], [data-print])"
    ":not([data-figure=console] *, .data > summary):visible"
)
TYPED = ["1", "2", "7", "15", "40", "2d6", "1,1,2,5", "0", "nonsense"]
OWN_GAME = {"search", "wall", "compare"}
READ_THE_PAGE = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const controls = all("[data-setting]:is([type=text], [type=checkbox], select, :checked)");
    return {
        search: location.search,
        controls: controls.map((each) => [
            each.dataset.setting, each.type === "checkbox" ? `${+each.checked}` : each.value,
        ]),
        numbers: all("[data-value=mean], [data-value=mean-rounds]")
            .map((each) => [each.dataset.value, each.textContent]),
        rules: all("figure[data-figure]")
            .map((each) => [each.dataset.figure, each.querySelector(".colophon").textContent]),
        text: document.querySelector("main").innerText,
    };
}"""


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
        control.press("Enter")
    else:
        control.evaluate("e => { e.scrollIntoView({block: 'center'}); e.click(); }")


def assert_all_agree(page):
    """Hold the controls, the live numbers and the rules lines to the address, and return that."""
    page.evaluate("dispatchEvent(new Event('blur'))")  # Views off screen then need not wait.
    settle(page)
    page.evaluate("dispatchEvent(new Event('blur'))")
    seen = page.evaluate(READ_THE_PAGE)
    link = dict(parse_qsl(seen["search"][1:], keep_blank_values=True))
    settings = Settings.from_query(link)
    values = settings.spelled_out() | {"board": preset_name(settings.game.board) or ""}
    assert seen["controls"] == [[name, values[name]] for name, _ in seen["controls"]]
    rounds = ladders.race(settings.game, settings.players).mean_rounds
    means = {"mean": ladders.chain(settings.game).mean, "mean-rounds": rounds}
    for name, text in seen["numbers"]:
        assert text == number(means[name])
    for name, rules in seen["rules"]:
        figure, prefix = registry.create(name, settings), f"{name}."
        set_view(figure, {k[len(prefix) :]: v for k, v in link.items() if k.startswith(prefix)})
        if name not in OWN_GAME:
            assert (describe(settings.game) in rules) == (describe(settings.game) in figure.rules)
    assert re.findall(r"\b(?:NaN|nan|inf|undefined|Traceback)\b", seen["text"]) == []
    return seen["search"]


@pytest.mark.slow
@pytest.mark.lengthy
def test_after_every_step_of_a_random_walk_the_address_and_the_page_agree(page):
    random = Random(2)
    open_running(page)
    page.locator("[data-setting=board]:visible").select_option("tiny")  # Something to go back to.

    def use_one(controls):
        if count := controls.count():
            use(controls.nth(random.randrange(count)), random)

    def go_back_and_perhaps_forward():
        if page.evaluate("navigation.canGoBack"):
            page.go_back()
            assert_all_agree(page)
            if random.random() < 0.5:
                page.go_forward()

    def type_a_refused_value():
        fields = page.locator("[data-setting][type=text]:visible").all()
        (field := random.choice(fields)).fill(random.choice(["-3", "9999999999", "2d"]))
        field.press(random.choice(["Enter", "Tab"]))

    def reload():
        page.reload()
        if "?" in page.url:
            wait_for_python(page)

    views = [view for view in page.locator("[data-view]").all() if view.locator("button").count()]
    steps = [
        *(partial(use_one, view.locator("*").and_(page.locator(CONTROLS))) for view in views),
        *[partial(use_one, page.locator("a[data-load]:visible"))] * 3,
        *[go_back_and_perhaps_forward] * 5,
        *[type_a_refused_value] * 3,
        reload,
    ]
    addresses = {assert_all_agree(page)}
    for step in random.sample(steps, len(steps)):
        step()
        addresses.add(assert_all_agree(page))
    assert len(addresses) > 10
