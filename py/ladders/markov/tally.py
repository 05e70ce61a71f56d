"""What a simulation has seen so far: plain data, of the same size however many games it holds."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ladders.markov.sampling import STUCK, Numbers

MAX_BINS = 2048
_MARKS = sorted({round(10 ** (step / 20)) for step in range(20 * 9 + 1)})
"""Where the running mean is noted, up to a billion games."""


@dataclass(frozen=True)
class Tally:
    """Sums and a histogram of game lengths."""

    seed: int = 1
    games: int = 0
    stuck: int = 0
    """The games that were called off because the player had no way left to finish."""
    total: int = 0
    total_of_squares: int = 0
    shortest: int | None = None
    longest: int | None = None
    counts: tuple[int, ...] = field(default=(), repr=False)
    """`counts[i]` finished games took from i·bin_width turns up to the next bin."""
    bin_width: int = 1
    trace: tuple[tuple[int, float], ...] = field(default=(), repr=False)
    """(finished games, their mean), at 20 points for each power of ten."""
    stopped: str = ""
    """Why no more games will be played; empty while they can be."""
    rules: str = ""
    """The game that was played, in words."""
    endings: dict[Any, int] = field(default_factory=dict, hash=False)
    """The games that ended in each finished state."""

    def __repr__(self) -> str:
        result = f"mean {self.mean:.6g} ± {self.standard_error:.2g}" if self.finished else ""
        stuck = f"{self.stuck:,} stuck" if self.stuck else ""
        parts = [f"{self.games:,} games", f"seed {self.seed}", result, stuck, self.stopped]
        return f"<Tally of {self.rules or 'no game yet'}: {', '.join(filter(None, parts))}>"

    def to_data(self) -> dict[str, Any]:
        """For JSON. The sums go as text, since JavaScript would round them."""
        sums = {"total": str(self.total), "total_of_squares": str(self.total_of_squares)}
        return vars(self) | sums | {"endings": [[*each] for each in self.endings.items()]}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Tally":
        """The tally that `to_data` wrote."""
        return replace(
            cls(**data),
            total=int(data["total"]),
            total_of_squares=int(data["total_of_squares"]),
            counts=tuple(data["counts"]),
            endings=dict(data["endings"]),
            trace=tuple((games, mean) for games, mean in data["trace"]),
        )

    @property
    def finished(self) -> int:
        return self.games - self.stuck

    @property
    def mean(self) -> float:
        """The mean length of the finished games; infinite if there are none."""
        return self.total / self.finished if self.finished else math.inf

    @property
    def variance(self) -> float:
        """Their sample variance; infinite with fewer than two."""
        n = self.finished
        return (n * self.total_of_squares - self.total**2) / (n * (n - 1)) if n > 1 else math.inf

    @property
    def standard_error(self) -> float:
        """About how far `mean` is from the true mean."""
        return math.sqrt(self.variance / max(self.finished, 1))

    def adding(self, games: Numbers) -> "Tally":
        """This tally with more games, each a length or STUCK."""
        lengths = games[games != STUCK] if games.min() == STUCK else games
        stuck = self.stuck + len(games) - len(lengths)
        if not len(lengths):
            return replace(self, games=self.games + len(games), stuck=stuck)
        shortest, longest = int(lengths.min()), int(lengths.max())
        wide = lengths.astype(np.int64)  # Squares overflow 32 bits, the default in a browser.
        counts, bin_width = self._histogram(lengths, longest)
        return replace(
            self,
            games=self.games + len(games),
            stuck=stuck,
            total=self.total + int(wide.sum()),
            total_of_squares=self.total_of_squares + int(wide @ wide),
            shortest=min(shortest, self.shortest or shortest),
            longest=max(longest, self.longest or longest),
            counts=counts,
            bin_width=bin_width,
            trace=(*self.trace, *self._running_means(lengths)),
        )

    def _histogram(self, lengths: Numbers, longest: int) -> tuple[tuple[int, ...], int]:
        width = max(self.bin_width, 1 << (longest // MAX_BINS).bit_length())
        bins = max(longest, self.longest or 0) // width + 1
        old_bins = np.arange(len(self.counts)) // (width // self.bin_width)
        old = np.bincount(old_bins, np.array(self.counts, dtype=float), bins)
        new = np.bincount(lengths >> (width.bit_length() - 1), minlength=bins)
        return tuple((old + new).astype(np.int64).tolist()), width

    def _running_means(self, lengths: Numbers) -> Iterator[tuple[int, float]]:
        before = self.finished
        marks = _MARKS[bisect_right(_MARKS, before) : bisect_right(_MARKS, before + len(lengths))]
        if marks:
            added = lengths.cumsum(dtype=np.int64)[[games - before - 1 for games in marks]]
            for games, total in zip(marks, added.tolist(), strict=True):
                yield games, (self.total + total) / games
