"""`ladders simulate`: the answers that come from playing."""

from dataclasses import replace
from typing import Annotated

import numpy as np
from typer import Exit, Option

from ladders.analysis.answers import play_on
from ladders.analysis.chain import chain
from ladders.analysis.report import decimal, finite, game_data, in_turns
from ladders.cli.histogram import print_histogram
from ladders.cli.options import Json, large_number, takes_game
from ladders.cli.output import (
    print_game,
    print_json,
    print_notes,
    print_table,
    progress,
    say_warning,
)
from ladders.game.rules import Game
from ladders.markov.tally import Tally
from ladders.words import counted, percent

USUAL_GAMES = 100_000
USUAL_SPINS = 1e9
INTERRUPTED = "The simulation was interrupted."


@takes_game
def simulate(
    game: Game,
    games: Annotated[
        int | None,
        Option(
            metavar="N",
            parser=large_number,
            help=f"By default {USUAL_GAMES:,}, or fewer long ones.",
        ),
    ] = None,
    seed: Annotated[int, Option(metavar="S", help="The same seed plays the same games.")] = 1,
    as_json: Json = False,
) -> None:
    """Play many games, and see how long they take."""
    tally = _play(game, _usual_games(game) if games is None else games, seed)
    notes = [tally.stopped or _stuck_note(game, tally)]
    if as_json:
        print_json(_data(game, tally))
        for note in filter(None, notes):
            say_warning(note)
    else:
        print_game(game)
        if tally.finished:
            print_table(f"{counted(tally.games, 'game')}, seed {seed}", _rows(game, tally))
            print_histogram(np.array(tally.counts) / tally.games, tally.bin_width)
        print_notes(notes)
    if tally.stopped == INTERRUPTED:
        raise Exit(130)


def _usual_games(game: Game) -> int:
    """A power of ten that is played within seconds."""
    games = USUAL_GAMES
    while games > 1_000 and games * chain(game).mean_steps > USUAL_SPINS:
        games //= 10
    return games


def _play(game: Game, games: int, seed: int) -> Tally:
    tally = Tally(seed)
    with progress("Playing", games) as update:
        try:
            while (tally := play_on(game, tally, games, 0.1)).games < games and not tally.stopped:
                update(tally.games, counted(tally.games, "game"))
        except KeyboardInterrupt:
            return replace(tally, stopped=INTERRUPTED)
    return tally


def _stuck_note(game: Game, tally: Tally) -> str:
    if chain(game).ends:
        return ""
    called_off = f"{tally.stuck:,} of {counted(tally.games, 'game')} got stuck and were stopped."
    return f"{chain(game).explanation} {called_off}"


def _rows(game: Game, tally: Tally) -> list[tuple[str, str]]:
    solved = chain(game)
    condition = "" if solved.ends else " if it finishes"
    rows = [
        ("Finished", "" if solved.ends else percent(tally.finished / tally.games, 2)),
        (f"Mean{condition}", in_turns(tally.mean)),
        ("Standard error", decimal(tally.standard_error) if tally.finished > 1 else ""),
        (f"Exact mean{condition}", in_turns(solved.mean_if_finished)),
        ("Standard deviation", in_turns(tally.variance**0.5) if tally.finished > 1 else ""),
        ("Shortest", counted(tally.shortest or 0, "turn")),
        ("Longest", counted(tally.longest or 0, "turn")),
    ]
    return [(label, text) for label, text in rows if text]


def _data(game: Game, tally: Tally) -> dict[str, object]:
    """The mean is null unless it estimates a finite mean: an endless game has none."""
    estimates = chain(game).ends and tally.stopped in ("", INTERRUPTED)
    return game_data(game) | {
        "seed": tally.seed,
        "games": tally.games,
        "stuck": tally.stuck,
        "mean": finite(tally.mean) if estimates else None,
        "standard_error": finite(tally.standard_error) if estimates else None,
        "variance": finite(tally.variance) if estimates else None,
        "mean_if_finished": finite(tally.mean),
        "shortest": tally.shortest,
        "longest": tally.longest,
        "stopped": tally.stopped or None,
    }
