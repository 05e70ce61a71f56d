"""Each problem of the bank, solved from the words that a student reads, with nothing of ours.

A solver takes a version's text, with its diagram's words and its LaTeX, and returns an answer for
each question: a number, a list of cells by rows, a choice, or a set of choices.
"""

import html
import re
from fractions import Fraction
from itertools import pairwise, product
from math import gcd, prod

NUMBER = r"\d+(?:/\d+)?"


def plain(markup):
    text = re.sub(r'<img [^>]*alt="([^"]*)"[^>]*>', r" \1. ", markup)
    text = html.unescape(re.sub(r"<[^>]*>", " ", text))
    text = re.sub(r"\\frac\{(\d+)\}\{(\d+)\}", r"\1/\2", text)
    return " ".join(re.sub(r"\\text|\\[()]|[{}]", "", text).split())


def read(pattern, text):
    """What the pattern's groups match. In it, # is a number, and @ a word."""
    found = re.search(pattern.replace("#", f"({NUMBER})").replace("@", r"(\w+)"), text).groups()
    return [Fraction(each) if re.fullmatch(NUMBER, each) else each for each in found]


def matrix_in(text):
    """P[i][j], from the diagram or the printed matrix."""
    if rows := re.findall(r"From (\w+): ([^.]*)", text):
        ends = {start: dict(x.split(" to ")[::-1] for x in row.split(", ")) for start, row in rows}
        return {i: {j: Fraction(ends[i].get(j, 0)) for j in ends} for i in ends}
    rows = [row.split(" & ") for row in re.search(r"\\hline (.*?) \\end", text)[1].split(r" \\ ")]
    states = [row[0] for row in rows]
    return {name: dict(zip(states, map(Fraction, row), strict=True)) for name, *row in rows}


def solve(rows):
    """Gauss–Jordan on an augmented matrix."""
    for k in range(len(rows)):
        pivot = rows.pop(next(i for i in range(k, len(rows)) if rows[i][k]))
        pivot = [x / pivot[k] for x in pivot]
        rows = [[x - row[k] * y for x, y in zip(row, pivot, strict=True)] for row in rows]
        rows.insert(k, pivot)
    return [row[-1] for row in rows]


def total_until(P, ends, gain=lambda _: 1):
    """From each other state, the mean total of `gain` over the states passed."""
    rest = [state for state in P if state not in ends]
    equations = [[*(Fraction(i == j) - P[i][j] for j in rest), gain(i)] for i in rest]
    return dict(zip(rest, solve(equations), strict=True)) | dict.fromkeys(ends, 0)


def step(P, crowd):
    return {j: sum(share * P[i][j] for i, share in crowd.items()) for j in P}


def stationary(P):
    return {s: 1 / (1 + sum(P[s][j] * h for j, h in total_until(P, [s]).items())) for s in P}


def tiny_board(text):
    size, jump, end, faces = map(int, read(r"0 to #, and a \w+ from # to #\..* from 1 to #", text))
    states = [square for square in range(size + 1) if square != jump]
    cells = []
    for square in states:
        landings = [square + spin for spin in range(1, faces + 1)]
        landings = [x if x <= size else square if "is lost" in text else size for x in landings]
        landings = [end if x == jump else x for x in landings]
        cells += [Fraction(landings.count(state), faces) for state in states]
    return [cells]


def two_machines(text):
    breaks, mends = read(r"with chance #\..*mends it with chance #", text)
    P = [[0] * 3 for _ in range(3)]
    for working in range(3):
        tomorrow = [1 - breaks] * working + [mends] * (working < 2)
        for works in product((0, 1), repeat=len(tomorrow)):
            chances = (p if it else 1 - p for p, it in zip(tomorrow, works, strict=True))
            P[working][sum(works)] += prod(chances)
    return [[cell for row in P for cell in row]]


def path(text):
    P = matrix_in(text)
    return [prod(P[i][j] for i, j in pairwise(read(r"starts in @.* are @, @, @,", text)))]


def two_steps(text):
    P, [start] = matrix_in(text), read("starts in @", text)
    return [list(step(P, P[start]).values())]


def forecast(text):
    P, [today, days] = matrix_in(text), read("there is @.* in # days", text)
    crowd = {today: 1}
    for _ in range(int(days)):
        crowd = step(P, crowd)
    return [crowd["rain"]]


def random_start(text):
    a, b = read("A with chance #, in B with chance #", text)
    return [list(step(matrix_in(text), {"A": a, "B": b, "C": 1 - a - b}).values())]


def time_to_home(text):
    return [total_until(matrix_in(text), ["home"])[read("starts on @", text)[0]]]


def visits(text):
    P = matrix_in(text)
    return [[total_until(P, ["end"], j.__eq__)[i] for i in "AB" for j in "AB"]]


def gambler(text):
    coins, p, goal = read(r"has # coins?\. .* chance #, .* stops at #", text)
    odds = (1 - p) / p
    wins = coins / goal if odds == 1 else (1 - odds**coins) / (1 - odds**goal)
    return [[1 - wins, wins]]


def new_chute(text):
    size, foot, top, mouth, bottom = read("0 to #.* ladder from # to #.* chute from # to #", text)
    squares = range(int(size) + 1)

    def turns_left(jumps):
        ends = [[jumps.get(x, x) for x in (min(i + 1, size), min(i + 2, size))] for i in squares]
        P = {i: {j: Fraction(ends[i].count(j), 2) for j in squares} for i in squares}
        return total_until(P, [size])

    before, after = turns_left({foot: top}), turns_left({foot: top, mouth: bottom})
    change = after[0] - before[0]
    effect = "Shorter" if change < 0 else "Longer" if change else "The same"
    return [[before[bottom], before[mouth]], effect]


def last_square(text):
    a, b, first = read("chance #, .* chance #. .* and @ go first", text)
    return [a / (1 - (1 - a) * (1 - b)) * (1 if first == "you" else 1 - b)]


def classes(text):
    P = matrix_in(text)
    reach = {state: {state} for state in P}
    for _ in P:
        reach = {i: reach[i] | {k for j in reach[i] for k in P if P[j][k]} for i in P}
    own = {i: frozenset(j for j in reach[i] if i in reach[j]) for i in P}
    return [{state for state in P if own[state] == reach[state]}, len(set(own.values()))]


def ring(text):
    last, a, b = map(int, read("0 to # .* move # forward.* otherwise #", text))
    turns = product(range(2 * last + 3), repeat=2)
    return [gcd(*(i + j for i, j in turns if (i * a + j * b) % (last + 1) == 0))]


def balance(text):
    return [list(stationary(matrix_in(text)).values())]


def there_and_back(text):
    P = matrix_in(text)
    return [total_until(P, ["C"])["A"], 1 / stationary(P)["C"]]


def backwards(text):
    share = stationary(P := matrix_in(text))
    assert read("pmatrix # & # & #", text) == list(share.values())
    balances = all(share[i] * P[i][j] == share[j] * P[j][i] for i in P for j in P)
    return [[share[j] * P[j]["A"] / share["A"] for j in P], "Yes" if balances else "No"]


def fitting(text):
    count, watched = read("for # steps: ((?:[ABC] )+)", text)
    steps = list(pairwise(watched.split()))
    assert len(steps) == count
    left = [start for start, _ in steps]
    return [[Fraction(steps.count((i, j)), left.count(i)) for i in "ABC" for j in "ABC"]]


def coin(text):
    *weights, here = read("weights #, #, #, # for.* now in @", text)
    own = weights.pop("ABCD".index(here))
    return [[min(1, weight / own) for weight in weights]]


def sampler_row(text):
    *weights, here = read(r"weights #, #, #, #\..* row #", text)
    own = weights[int(here) - 1]
    row = [min(1, w / own) / 2 * (abs(state - here) == 1) for state, w in enumerate(weights, 1)]
    row[int(here) - 1] = 1 - sum(row)
    return [row]


def lopsided(text):
    x, y, there, back = read("weight of #.* weight of #.* chance #.* chance #", text)
    return [[min(1, y * back / (x * there)), min(1, x * there / (y * back))]]


def solved(problem, markup):
    """The answers to a version of, say, "problems/tiny-board"."""
    return globals()[problem.removeprefix("problems/").replace("-", "_")](plain(markup))
