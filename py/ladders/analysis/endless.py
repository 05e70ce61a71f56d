"""Why a game may never end, in words."""

from collections.abc import Sequence

from ladders.words import name_squares


def explain(traps: Sequence[int], goal: int, finish_probability: float, can_finish: bool) -> str:
    """A sentence or two on the squares that hold a player for ever; empty if there are none."""
    if not traps:
        return ""
    if len(traps) == 1:
        fate = f"on square {traps[0]}, which no spin leads away from"
    else:
        fate = f"going round squares {name_squares(traps)}, with no way on to {goal}"
    if not can_finish:
        return f"This game never ends: every player gets stuck {fate}."
    return (
        f"This game may never end: a player can get stuck {fate}. "
        f"The chance of finishing is {_uncertain_percentage(finish_probability)}."
    )


def _uncertain_percentage(chance: float) -> str:
    """Never rounded to 0% or 100%, which would contradict the sentence around it."""
    if chance < 0.001:
        return "less than 0.1%"
    return "more than 99.9%" if chance > 0.999 else f"{chance:.1%}"
