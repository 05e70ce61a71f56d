"""A spread of the analysis's answers as JSON. It runs on CPython, and as a script in Pyodide."""

import json
import sys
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
    fraction = str(ladders.exact_mean(classic))
    return json.dumps({"numbers": numbers, "tallies": tallies, "fraction": fraction})


if sys.platform == "emscripten":
    sys.path.insert(0, "/job/in")
    Path("/job/out/answers.json").write_text(answers())
