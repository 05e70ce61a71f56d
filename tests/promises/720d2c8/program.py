"""A reader's program. It uses the names that this release added, and fills `answers`."""

from fractions import Fraction
from pathlib import Path

import numpy as np

import ladders


def read(result, names):
    return {name: getattr(result, name) for name in names.split()}


def spelled(value):
    """Fractions as text, and dicts as pairs, so that their order and their keys' types count."""
    if isinstance(value, dict):
        return [[key, spelled(item)] for key, item in value.items()]
    if isinstance(value, np.ndarray | list | tuple | range):
        return [spelled(item) for item in value]
    return f"{value.numerator}/{value.denominator}" if isinstance(value, Fraction) else value


def refuses(call):
    try:
        call()
    except ladders.GameError:
        return True
    return False


def roll(state):
    for total in [a + b for a in range(1, 7) for b in range(1, 7)]:
        if state == "first roll":
            yield {7: "won", 11: "won", 2: "lost", 3: "lost", 12: "lost"}.get(total, total), 1 / 36
        else:
            yield {state: "won", 7: "lost"}.get(total, state), 1 / 36


def bet(coins):
    return {coins - 1: 0.5, coins + 1: 0.5}


answers, half = {}, Fraction(1, 2)
weather = ladders.matrix_chain([[0.9, 0.1], [0.5, 0.5]], states=["sun", "rain"])
endless = {
    "weather": weather,
    "ring": ladders.matrix_chain(P=np.roll(np.eye(3), 1, axis=1), start=1),
    "found": ladders.custom_chain(0, lambda n: {(n + 1) % 4: half, (n - 1) % 4: half}),
}
ruin = ladders.custom_chain(3, bet, lambda coins: coins in (0, 10))
ending = {
    "craps": ladders.custom_chain("first roll", roll, lambda state: state in ("won", "lost")),
    "ruin": ruin,
    "in order": ladders.custom_chain(3, bet, lambda coins: coins in (0, 4), states=range(5)),
    "absorbing": ladders.matrix_chain([[1, 0, 0], [0.25, 0.25, half], [0, 0, 1]], list("abc"), "b"),
    "game": ladders.chain(ladders.preset("tiny")),
}
for name, chain in (endless | ending).items():
    last = chain.states[-1]
    exact = "P stationary_distributions return_times "
    plain = "states stationary_distributions return_times reversible "
    more = "stationary" if name in endless else "N B endings mean turns_left"
    answers[name] = {key: spelled(value) for key, value in read(chain, plain + more).items()} | {
        "exact": {key: spelled(value) for key, value in read(chain.exact, exact + more).items()},
        "classes": [read(each, "states closed period") for each in chain.classes],
        "hitting_times": chain.hitting_times(last),
        "exact hitting_times": spelled(chain.exact.hitting_times(chain.states[0], last)),
        "after": chain.after(3),
        "is a Chain": isinstance(chain, ladders.Chain),
        "prints its summary": bool(chain.summary) and chain.summary in str(chain),
    }
answers["by_state"] = spelled(
    [
        weather.by_state(weather.exact.stationary),
        weather.by_state(weather.P),
        ruin.by_state(ruin.exact.turns_left)[5],
        ruin.by_state(ruin.exact.B)[5],
    ]
)
short = ending["in order"]
answers["in place of a game"] = read(ladders.analyze(short, players=2), "mean variance") | {
    "exact_mean": spelled(ladders.exact_mean(short)),
    "transition_matrix": ladders.transition_matrix(short),
    "matrix_csv": ladders.read_chain(ladders.matrix_csv(weather)).chain.P,
    "distribution_csv": ladders.distribution_csv(short).splitlines()[:4],
    "who_is_ahead": ladders.who_is_ahead(short)[1:4, 1:4],
}

files = {path.name: path.read_bytes() for path in Path(__file__).with_name("matrices").iterdir()}
texts = [
    "a; 0,333; 0,666\nb; 1/2; 50%",
    "[[0.5, 0.5], [1, 0]]",
    "     rain nice\nnice 1.00 0.00\nrain 0.75 0.25",
    "| | 1 | 2 |\n|---|---|---|\n| 1 | | 1 |\n| 2 | 1/4 | 3/4 |",
]
for name, data in (dict(sorted(files.items())) | {text: text for text in texts}).items():
    file = ladders.read_chain(data)
    answers[name] = [file.chain.states, spelled(file.chain.exact.P), bool(file.warnings)]
answers["start"] = ladders.read_chain(data="a,0,1\nb,1,0", start="b").chain.after(0)
answers["refused"] = [
    refuses(lambda: ruin.stationary),
    refuses(lambda: ladders.matrix_chain([[0.5, 0.4], [0, 1]])),
    refuses(lambda: ladders.read_chain("0.9 0.5\n0.1 0.5")),
]

best = ladders.find_board(ladders.preset("tiny"), steps=200, seed=3, players=3)
answers["find_board"] = [
    best.found,
    abs(best.mean - ladders.chain(best.game).mean) < 1e-6,
    abs(best.mean_rounds - ladders.race(best.game, 3).mean_rounds) < 1e-6,
]
