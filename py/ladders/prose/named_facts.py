"""`of(…)` in a chapter: the values of something named, which do not follow the page's game."""

from ladders.game.settings import Settings
from ladders.prose.facts import FixedFacts


class FoundFacts(FixedFacts):
    """The facts of the stored search's best board, and of the search."""

    @property
    def lead(self) -> object:
        from ladders.search.stored import tuned_lead

        return tuned_lead()


def of(board: str, **settings: object) -> object:
    """A preset with a link's settings; a best board, "found", "gamble" or "small"; or "chains"."""
    if board in ("found", "gamble"):
        from ladders.search.stored import found_game  # Few passages need the search.

        return FoundFacts(Settings(found_game("tuned" if board == "found" else board)))
    if board == "small":
        from ladders.prose.small_facts import SmallFacts  # As above.

        return SmallFacts()
    if board == "chains":
        from ladders.figures.shared.chain_examples import ChainFacts  # As above.

        return ChainFacts()
    query = {key: str(value) for key, value in settings.items()}
    return FixedFacts(Settings.from_query({"board": board} | query))
