"""The pictures that the first release saved under other names, or with another figure."""

from collections.abc import Callable

from ladders.figures.powers import Powers
from ladders.game.presets import PRESETS
from ladders.game.settings import Settings
from ladders.views.figure import Memory
from ladders.views.standalone import board_svg, pictures


def renamed_pictures(figure: str, settings: Settings) -> dict[str, str]:
    """A figure's pictures by their earlier file names, less those that this game does not have."""

    def now(name: str, file: str, view: Memory | None = None, of: Settings = settings) -> str:
        return pictures(name, of, view).get(f"{name}-{file}.svg", "")

    game, on_the_page = settings.game, {"board": "page"}
    without_jumps = settings.playing(game.replace(jumps=[]))
    drawn_by: dict[str, Callable[[], str | None]] = {
        "matrix-the-full-board": lambda: now("matrix", "the-board"),
        "matrix-the-full-matrix": lambda: now("matrix", "the-matrix"),
        "matrix-the-nine-square-board": lambda: now("small-chain", "the-board"),
        "matrix-the-nine-square-matrix": lambda: now("small-chain", "the-transition-matrix"),
        "expected-q": lambda: now("fundamental", "p-in-canonical-form", on_the_page),
        "expected-n": lambda: now("fundamental", "n", on_the_page),
        "expected-visits": lambda: now("expected", "visits", {"show": "visits"}),
        "closed-form-the-board-s-eigenvalues": lambda: now("closed-form", "the-eigenvalues-of-q"),
        "closed-form-the-two-square-game": lambda: board_svg(Powers.game),
        "spinner-on-this-board": lambda: now("spinner", "the-mean-with-each-spinner"),
        "spinner-with-no-jumps": lambda: now(
            "spinner", "the-mean-with-each-spinner", of=without_jumps
        ),
        "worth-the-change-in-the-mean-without-each-jump": lambda: now(
            "worth", "what-each-jump-does-to-the-mean"
        ),
        "worth-lower-is-better": lambda: now("worth", "turns-left-from-each-square"),
        "worth-every-possible-new-jump": lambda: now("new-jump", "every-possible-new-jump"),
        "worth-the-ranked-jumps": lambda: board_svg(game),
        "search-the-race": lambda: now("search", "each-chain-s-progress"),
        "compare-best-found": lambda: now("search", "best-board-found"),
        "compare-the-original": lambda: board_svg(PRESETS["course"]),
    }
    wanted = (name for name in drawn_by if name.startswith(f"{figure}-"))
    return {f"{name}.svg": svg for name in wanted if (svg := drawn_by[name]())}
