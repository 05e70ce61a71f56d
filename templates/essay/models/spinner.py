"""Why a spinner of 2 beats one of 3, and the links that show it."""

from ladders.prose.facts import of

two, three = of("classic", spinner=2), of("classic", spinner=3)
empty = of("empty")


def hits_the_ladder(spinner: int, start: int) -> float:
    return of("empty", spinner=spinner, start=start).uses(28)


def link(pinned: str, board: str = "classic", **settings: object) -> dict[str, object]:
    return {
        "board": board,
        **settings,
        "pin.board": pinned,
        "spinner.wide": 0,
    }


_jumps = ",".join(
    f"{start}-{end}" for start, end in two.without(47).adding(47, 25).game.board.jumps
)
overshooting = link("classic", finish="overshoot")
longer_chute = link("classic", jumps=_jumps, spinner=3) | {"pin.spinner": 3}
only_ones = link("", spinner=1)
no_jumps = link("", "empty")
unpinned = {"board": "classic", "pin.board": ""}
