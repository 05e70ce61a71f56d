"""The headline answers for a game, gathered once for notebooks, tables and JSON."""

import math
from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np

from ladders.analysis.answers import ShortestGame, distribution, race, shortest_game
from ladders.analysis.chain import chain
from ladders.errors import whole_number
from ladders.game.parameters import rules_of
from ladders.game.rules import Game
from ladders.markov.arrays import ByState
from ladders.markov.chain import Chain
from ladders.markov.labels import labelled
from ladders.markov.lengths import Distribution
from ladders.markov.races import MAX_PLAYERS, Race
from ladders.markov.wording import MOST_PRINTED
from ladders.words import counted, label, percent, plain_state

QUANTILES = (0.025, 0.25, 0.5, 0.75, 0.9, 0.975, 0.99)
MOST_NOTES = 5


def analyze(game: Game | Chain, players: int = 1) -> "Analysis":
    """How long a game takes, alone and between so many players."""
    players = whole_number(players, "The number of players", 1, MAX_PLAYERS)
    solved, lengths = chain(game), distribution(game)
    return Analysis(
        game=game,
        players=players,
        finish_probability=solved.finish_probability,
        mean=solved.mean,
        variance=solved.variance,
        shortest=shortest_game(game),
        distribution=lengths,
        race=race(game, players) if players == 1 or lengths.is_complete else None,
    )


@dataclass(frozen=True, eq=False)
class Analysis:
    """Prints as a table, in a terminal or a notebook."""

    game: Game | Chain
    players: int
    finish_probability: float
    mean: float
    variance: float
    shortest: ShortestGame | None
    distribution: Distribution
    race: Race | None
    """None if it needs more of the distribution than a very large board gets."""

    @property
    def notes(self) -> list[str]:
        """What a reader should know before trusting the numbers."""
        chained = self.game.board.notes if isinstance(self.game, Game) else []
        if len(chained) > MOST_NOTES:
            chained = [f"{len(chained):,} jumps end where another starts, and lead on from there."]
        return list(filter(None, [chain(self.game).explanation, self._cut_note(), *chained]))

    @property
    def long_run(self) -> ByState:
        """The share of all time that is spent in each state, on average, from the start."""
        solved = chain(self.game)
        chances: ByState = np.array([*solved.class_probabilities.values()])
        return labelled(chances @ solved.stationary_distributions, solved.states)

    def rows(self) -> list[tuple[str, str]]:
        """One player's answers, each with its label."""
        solved, lengths, shortest = chain(self.game), self.distribution, self.shortest
        if not solved.finished.any():
            shares = solved.by_state(self.long_run)
            most = sorted(shares, key=shares.get, reverse=True)[:MOST_PRINTED]
            return [(f"Time in {label(state)} ", percent(shares[state], 4)) for state in most]
        if shortest is None:
            return [("Chance of finishing", "0%"), ("Mean", "infinite")]
        rows = [("Mean", in_turns(self.mean))]
        if solved.ends:
            rows += [("Standard deviation", in_turns(solved.standard_deviation))]
        else:
            rows += [("Chance of finishing", percent(self.finish_probability, 4))]
            rows += [("Mean if it finishes", in_turns(solved.mean_if_finished))]
        chance = f" ({percent(shortest.probability, 4)})" if shortest.probability else ""
        mode = lengths.mode
        likeliest = mode and f"{counted(mode, 'turn')} ({percent(lengths.pmf[mode], 4)})"
        return [
            *rows,
            ("Shortest", counted(shortest.turns, "turn") + chance),
            ("Likeliest", likeliest or "past the cut"),
            ("Median", self._quantile(0.5)),
            ("90% finish within", self._quantile(0.9)),
            ("99% finish within", self._quantile(0.99)),
        ]

    def race_rows(self) -> list[tuple[str, str]]:
        """The answers for several players; empty for one."""
        if self.race is None or self.players == 1 or not chain(self.game).finished.any():
            return []
        seats = enumerate(self.race.win_probability, start=1)
        return [
            ("Mean rounds", decimal(self.race.mean_rounds)),
            ("Mean turns in all", decimal(self.race.mean_turns)),
            *((f"Seat {seat} wins", percent(chance, 4)) for seat, chance in seats),
        ]

    def to_data(self) -> dict[str, Any]:
        """What `ladders analyze --json` prints."""
        lengths, shortest, race = self.distribution, self.shortest, self.race

        def listed(turns: int | None) -> int | None:
            return turns if turns is not None and turns <= lengths.cut else None

        solved = chain(self.game)
        subject = (
            game_data(self.game)
            if isinstance(self.game, Game)
            else {"states": [*map(plain_state, solved.states)]}
        )
        if not solved.finished.any():
            subject["long_run"] = self.long_run.tolist()
        return subject | {
            "finish_probability": self.finish_probability,
            "mean": finite(self.mean),
            "variance": finite(self.variance),
            "shortest": listed(shortest.turns) if shortest else None,
            "mode": lengths.mode,
            "median": listed(lengths.median),
            "quantiles": {str(p): lengths.quantile(p) for p in QUANTILES},
            "traps": [*map(plain_state, solved.traps)],
            "notes": self.notes,
            "players": {
                "count": self.players,
                "mean_rounds": race and finite(race.mean_rounds),
                "mean_turns": race and finite(race.mean_turns),
                "win_probability": race and list(race.win_probability),
            },
            "cut": lengths.cut,
            "tail": lengths.tail,
            "pmf": lengths.pmf.tolist(),
        }

    def __repr__(self) -> str:
        rows = (f"  {label:<21}{text}" for label, text in self.rows() + self.race_rows())
        return "\n".join([self._title(), *rows, *self.notes])

    def _repr_html_(self) -> str:
        rows = "".join(
            f"<tr><th>{escape(label)}</th><td>{escape(text)}</td></tr>"
            for label, text in self.rows() + self.race_rows()
        )
        notes = "".join(f"<p>{escape(note)}</p>" for note in self.notes)
        return f"<table><caption>{escape(self._title())}</caption>{rows}</table>{notes}"

    def _title(self) -> str:
        return chain(self.game).name + (f", {self.players:,} players" if self.players > 1 else "")

    def _quantile(self, p: float) -> str:
        if (turns := self.distribution.quantile(p)) is not None:
            return counted(turns, "turn") if turns < 10**12 else in_turns(turns)
        return "never" if p >= self.finish_probability else "past the cut"

    def _cut_note(self) -> str:
        lengths = self.distribution
        if lengths.is_listed:
            return ""
        cut = (
            f"The distribution is cut after {counted(lengths.cut, 'turn')}, "
            f"when {percent(lengths.tail, 4)} of games are still going."
        )
        if lengths.is_complete:
            return f"{cut} The other figures account for all of its tail."
        missing = "" if self.race else " The answers for several players do, and are left out."
        return f"{cut} The mean and variance do not depend on it.{missing}"


def game_data(game: Game) -> dict[str, Any]:
    """The board and rules, as every JSON result starts."""
    jumps = {str(start): end for start, end in game.board.jumps}
    return rules_of(game) | {"spinner": game.spinner.name, "jumps": jumps}


def finite(number: float) -> float | None:
    """JSON has no infinity."""
    return number if math.isfinite(number) else None


def decimal(number: float) -> str:
    """Four decimals, until they would be noise."""
    if math.isinf(number):
        return "infinite"
    return format(number, ",.4f" if number < 1e6 else ",.0f" if number < 1e12 else ".6e")


def in_turns(number: float) -> str:
    return decimal(number) + ("" if math.isinf(number) else " turns")
