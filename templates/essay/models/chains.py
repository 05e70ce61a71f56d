"""The small chains of the chapter on the long run, and the links that show them."""

from ladders.figures.shared.chain_examples import MATRICES
from ladders.figures.shared.chain_table import chain_in


def showing(name: str, start: str = "", step: int = 20, show: str = "crowd") -> dict[str, object]:
    view = {"matrix": MATRICES[name], "state": start, "step": step, "show": show}
    return {f"any-chain.{field}": value for field, value in view.items()}


endless, ring = chain_in(MATRICES["endless"]), chain_in(MATRICES["ring"])
crowd = endless.by_state(24 * endless.exact.stationary)
from_0, from_4 = (chain_in(MATRICES["two homes"], start).exact.endings for start in "04")
