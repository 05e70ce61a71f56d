"""How boards and chains draw themselves in a notebook. Jinja is imported only when one does."""

from contextlib import suppress

from ladders.game.board import Board
from ladders.game.rules import Game
from ladders.pictured import picture_of


@picture_of.register
def _board(subject: Board | Game) -> str | None:
    from ladders.page.standalone import board_svg

    return board_svg(subject)


with suppress(ModuleNotFoundError):  # The student edition has no chains.
    from ladders.markov.chain import Chain

    @picture_of.register
    def _chain(chain: Chain) -> str | None:
        from ladders.figures.shared.chain_diagram import lone_diagram
        from ladders.page.pictures import collecting
        from ladders.page.standalone import svg

        with collecting() as drawn:
            lone_diagram(chain)
        return svg(drawn[0], chain.summary) if drawn else None
