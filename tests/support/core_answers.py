"""A spread of the analysis's answers as JSON. It runs on CPython, and as a script in Pyodide."""

import json
import sys
from inspect import isfunction, signature
from pathlib import Path


def answers():
    import ladders

    classic = ladders.preset("classic")
    walls = {square: 0 for square in range(1, 72) if square % 6}
    games = {
        "classic": classic,
        "house rules": classic.replace(spinner="0,1,1,2,5", finish="bounce", again=True, start=1),
        "three sixes": classic.replace(again=True, third="undo", opening=6),
        "two dice": classic.replace(spinner="2d6"),
        "billions of turns": classic.replace(jumps=walls),
    }
    numbers, tallies = {}, {}
    for name, game in games.items():
        alone, lengths, race = (
            ladders.chain(game),
            ladders.distribution(game),
            ladders.race(game, 4),
        )
        numbers[name] = [
            *(alone.finish_probability, alone.mean, alone.variance, *alone.landings),
            *(lengths.quantile(0.5), *lengths.pmf[:200], ladders.shortest_game(game).turns),
            *(race.mean_rounds, *race.win_probability, *ladders.who_is_ahead(game)[6]),
            *(*ladders.sweep(game, 12), *ladders.new_jump_means(game)[30, 60:]),
            *(part.real for part in ladders.spectrum(game).terms[0]),
        ]
        tally = ladders.simulate(game, 1_000_000 if name == "classic" else 10_000)
        tallies[name] = tally.to_data() | {"variance": tally.variance}
    coin = ladders.custom_chain(0, lambda n: [(n + 1, 0.3), (0, 0.7)], lambda n: n == 3)
    tallies["custom"] = ladders.simulate(coin, 10_000).to_data()
    hills = ladders.metropolis_chain([2, 8, 20, 8, 1, 1, 6, 14, 6, 2], 3)
    path = hills.sample_path(20_000, seed=7)
    tallies["path"] = [path[::97], ladders.fit_chain(path).counts.tolist(), hills.mixing_time()]
    numbers["hills"] = [*hills.Z[0], *hills.passage_times[0], *hills.first_passage(9).pmf[:20]]
    fraction = str(ladders.exact_mean(classic))
    read = ladders.read_chain("a 0 1 0\nb 0 1/2 50%\nc 0,1 0,9 0").chain
    walk = ladders.custom_chain(0, lambda n: [(min(n + 1, 9), 0.7), (max(n - 1, 0), 0.3)])
    for name, each in [("read", read), ("walk", walk)]:
        times = each.hitting_times(each.states[-1])
        numbers[name] = [*each.stationary, *times, each.classes[0].period, float(each.reversible)]
    answered = {"numbers": numbers, "tallies": tallies, "fraction": fraction}
    return json.dumps(answered | {"integers": integer_arrays(ladders)})


def integer_arrays(ladders):
    """The bits of each array of integers that a public function or its result hands over."""
    game, bits = ladders.preset("tiny"), {}
    results = [game, game.board, game.spinner, ladders.find_board(game, 20)]
    for name in dir(ladders):
        function = getattr(ladders, name)
        if (
            isfunction(function)
            and name != "find_board"
            and "game" in signature(function).parameters
        ):
            results.append(function(game))
            bits |= _bits(name, results[-1])
    for result in results:
        for name in dir(result):
            if not name.startswith("_") and not hasattr(result, "dtype"):
                bits |= _bits(name, getattr(result, name))
    return bits


def _bits(name, value):
    is_integers = hasattr(value, "dtype") and value.dtype.kind in "iu"
    return {name: 8 * value.itemsize} if is_integers else {}


if sys.platform == "emscripten":
    sys.path.insert(0, "/job/in")
    Path("/job/out/answers.json").write_text(answers())
