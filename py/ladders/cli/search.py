"""`ladders search`: the best board that Markov chain Monte Carlo can find, on every core."""

import math
from dataclasses import replace
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Annotated

from typer import Exit, Option

from ladders.analysis.report import decimal, finite, game_data, in_turns
from ladders.cli.cores import cores, processes
from ladders.cli.files import check_writable, write_file
from ladders.cli.options import Json, SharedEnds, large_number, takes_game
from ladders.cli.output import (
    print_game,
    print_json,
    print_notes,
    print_table,
    progress,
    say_warning,
)
from ladders.errors import MAX_SEED, GameError, quoted, whole_number
from ladders.game.rules import Game
from ladders.search.placement import Problem
from ladders.search.result import MAX_STEPS, SearchResult
from ladders.search.run import Run, advance
from ladders.words import percent

DEFAULT_SECONDS = 10
MAX_SECONDS = 1_000_000
DEFAULT_MOST_WORKERS = 8
MAX_WORKERS = 64
MAX_TEMPERATURE = 1_000_000
SLICE_SECONDS = 0.25
INTERRUPTED = "The search was interrupted. This is the best board so far."


@takes_game
def search(
    game: Game,
    seconds: Annotated[
        float | None, Option(metavar="T", help=f"How long to search. [default: {DEFAULT_SECONDS}]")
    ] = None,
    steps: Annotated[
        int | None,
        Option(
            metavar="N",
            parser=large_number,
            help="Take N steps in each chain instead, to replay a run.",
        ),
    ] = None,
    seed: Annotated[int, Option(metavar="S", help="The same seed takes the same steps.")] = 1,
    workers: Annotated[
        int | None, Option(metavar="W", help="Chains, each in a process. [default: one per core]")
    ] = None,
    shared_ends: SharedEnds = False,
    target: Annotated[
        float | None, Option(metavar="MEAN", help="Aim for this mean, not for the shortest game.")
    ] = None,
    players: Annotated[
        int, Option(metavar="P", help="Count the rounds until one of P players wins.")
    ] = 1,
    plain: Annotated[bool, Option("--plain", help="Use the plain Metropolis sampler.")] = False,
    temperature: Annotated[
        float | None,
        Option(metavar="T", help="Hold the plain sampler at this temperature; 0 is greedy."),
    ] = None,
    trace: Annotated[
        Path | None, Option(metavar="FILE", help="Write each chain's trace as CSV.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Rearrange a board's jumps to make the game as short as can be found."""
    problem, budget = Problem(game, shared_ends, target, players), _budget(seconds, steps)
    first = advance(problem, _new_run(seed, plain, temperature), steps=0)
    runs = [replace(first, chain=number) for number in range(_chains(workers))]
    if trace:
        check_writable(trace)  # A file that cannot be written should not cost a whole search.
    result, interrupted = _search(SearchResult(problem, runs), *budget)
    if trace:
        write_file(trace, result.trace_csv().encode())
    if as_json:
        print_json(_data(result) | {"interrupted": interrupted})
    else:
        _print(result)
    if interrupted:
        say_warning(INTERRUPTED)
        raise Exit(130)


def _new_run(seed: int, plain: bool, temperature: float | None) -> Run:
    if temperature is not None and not 0 <= temperature <= MAX_TEMPERATURE:
        raise GameError(
            f"The temperature must be from 0 to {MAX_TEMPERATURE:,}, not {quoted(temperature)}."
        )
    sampler = "plain" if plain or temperature is not None else "tuned"
    return Run(whole_number(seed, "The seed", 0, MAX_SEED), sampler=sampler, held_at=temperature)


def _budget(seconds: float | None, steps: int | None) -> tuple[float, float]:
    if steps is not None and seconds is not None:
        raise GameError("Give --seconds or --steps, not both.")
    if steps is not None:
        return math.inf, whole_number(steps, "The number of steps", 1, MAX_STEPS)
    if seconds is not None and not 0 < seconds <= MAX_SECONDS:
        raise GameError(
            f"The seconds must be above 0 and at most {MAX_SECONDS:,}, not {quoted(seconds)}."
        )
    return seconds or DEFAULT_SECONDS, math.inf


def _chains(workers: int | None) -> int:
    if workers is not None:
        return whole_number(workers, "The number of workers", 1, MAX_WORKERS)
    return min(cores(), DEFAULT_MOST_WORKERS)


def _search(result: SearchResult, seconds: float, steps: float) -> tuple[SearchResult, bool]:
    """The chains keep in step with each other, so that one number of steps replays them all."""
    problem, runs, began, stride = result.problem, list(result.runs), perf_counter(), 1
    try:
        with processes(len(runs)) as map_runs, progress("Searching", 1) as update:
            while runs[0].steps < steps and (elapsed := perf_counter() - began) < seconds:
                runs = list(map_runs(partial(advance, problem, steps=stride), runs))
                result, done = SearchResult(problem, runs), runs[0].steps
                update(max(elapsed / seconds, done / steps), _remark(result))
                pace = done / max(run.seconds for run in runs)
                stride = math.ceil(min(pace * min(SLICE_SECONDS, seconds / 20), steps - done))
    except KeyboardInterrupt:
        return result, True
    return result, False


def _remark(result: SearchResult) -> str:
    run = result.runs[0]
    best = f"{result.mean_rounds:.6f}" if result.found else "none"
    return f"best {best}, temperature {run.temperature:.3f}, {percent(run.acceptance, 0)} accepted"


def _print(result: SearchResult) -> None:
    problem, unit = result.problem, f" {result.problem.unit}"
    rows = [
        ("Mean", f"{result.mean_rounds:,.6f}{unit}"),
        *([("Target", f"{problem.target:g}{unit}")] if problem.target else []),
        ("Mean before", decimal(problem.own_mean) + unit * math.isfinite(problem.own_mean)),
        *([("Mean for one player", in_turns(result.mean))] if problem.players > 1 else []),
        ("Boards scored", f"{result.boards_scored:,}"),
        ("Replay with", _replay_flags(result)),
    ]
    print_game(result.game)
    print_table("Best found" + f" for {problem.players:,} players" * (problem.players > 1), rows)
    print_notes([*result.caveats, result.agreement])


def _replay_flags(result: SearchResult) -> str:
    """Everything but the game that it takes to find the same board again."""
    problem, run = result.problem, result.runs[0]
    flags = [f"--seed {run.seed} --steps {run.steps} --workers {len(result.runs)}"]
    flags += [f"--target {problem.target}"] if problem.target else []
    flags += [f"--players {problem.players}"] if problem.players > 1 else []
    flags += ["--shared-ends"] if problem.shared_ends else []
    if run.sampler == "plain":
        flags += ["--plain" if run.held_at is None else f"--temperature {run.held_at}"]
    return " ".join(flags)


def _data(result: SearchResult) -> dict[str, object]:
    problem, run = result.problem, result.runs[0]
    return game_data(result.game) | {
        "mean": result.mean,
        "players": problem.players,
        "mean_rounds": result.mean_rounds,
        "boards_scored": result.boards_scored,
        "shared_ends": problem.shared_ends,
        "target": problem.target,
        "sampler": run.sampler,
        "temperature": run.held_at,
        "seed": run.seed,
        "steps": run.steps,
        "workers": len(result.runs),
        "coolings": [finite(mean) for mean in result.coolings],
        "notes": result.caveats,
    }
