"""The best boards of the stored searches: for one player, and for four."""

from ladders.prose.facts import of
from ladders.search.stored import found_game, tuned_lead

course = of("course")
found, gamble = of(found_game("tuned")), of(found_game("gamble"))
bare = found.without(*found.game.board.chutes)
lead = tuned_lead()
