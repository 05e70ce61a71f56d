"""A reader's program. It uses every public name, and leaves what it learns in `answers`."""

import ladders
from ladders import *  # noqa: F403

# ruff: noqa: F405


def read(result, names):
    return {name: getattr(result, name) for name in names.split()}


def pairs(jumps):
    return [(jump.start, jump.end, jump.kind, jump.length, str(jump)) for jump in jumps]


def moved(move):
    return read(move, "start spin landing end")


def refuses(attempt):
    try:
        attempt()
    except GameError as error:
        return isinstance(error, ValueError)
    return False


answers = {}
classic, tiny = preset(), ladders.preset(name="tiny")
board = Board(jumps={3: 9, 11: 2}, size=12, start=1)
game = Game(board=board, spinner=Spinner(spec=[1, 1, 2, 5]), finish="bounce", again=True)
endless = classic.replace(spinner="2d6")

answers["presets"] = [
    board_json(preset(n)) for n in ("classic", "course", "modern", "empty", "tiny")
]
answers["Board"] = read(board, "size start") | {
    "lists": [pairs(board.jumps), pairs(board.ladders), pairs(board.chutes)],
    "edited": pairs(board.adding(start=4, end=7).removing(start=3).jumps),
    "notes": [len(board.notes), len(Board([(3, 22), (22, 40)]).notes)],
    "default": read(Board(), "jumps size start"),
}
answers["Jump"] = pairs([Jump(start=16, end=6)])
answers["Spinner"] = [read(s, "faces chances") for s in (Spinner(), Spinner("2d6"), game.spinner)]
answers["Game"] = read(game, "finish again") | {
    "move": moved(game.move(square=8, spin=5)),
    "turn": [moved(move) for move in game.turn(square=1, spins=[5, 2, 1])],
    "replace": board_json(
        game.replace(jumps={4: 8}, size=20, start=0, finish="exact", again=False)
    ),
    "is a value": len({Game(board), Game(board, 6, "exact", False), tiny.replace(board=board)}),
}
answers["drawn"] = ["<svg" in subject._repr_svg_() for subject in (board, game)]
answers["GameError"] = refuses(lambda: Board({3: 22, 22: 3}))

file = read_board(data=b"ladders: 9-2", size=12, start=1, spinner=3, finish="bounce", again=True)
answers["read_board"] = [board_json(game=file.game), len(file.warnings), bool(file.summary)]
answers["read_board default"] = board_r(game=read_board("2 5", default=game).game)
answers["tables"] = [matrix_csv(tiny), matrix_csv(game=tiny, exercise=True)]
answers["distribution_csv"] = distribution_csv(game=tiny).splitlines()[:4]
answers["transition_matrix"] = transition_matrix(game=game)

report = analyze(game=game, players=3)
answers["analyze"] = read(report, "mean variance finish_probability") | {
    "parts": [report.shortest.turns, report.distribution.median, report.race.mean_rounds],
    "notes": [len(report.notes), bool(analyze(endless).notes)],
    "to_data": report.to_data(),
}
FATE = "mean variance standard_deviation ends finish_probability mean_if_finished traps"
markov = chain(game=game)
answers["chain"] = read(markov, f"{FATE} P squares Q N turns_left visits landings reachable")
answers["chain after"] = markov.after(turns=3)
answers["endless chain"] = read(chain(endless), FATE) | {"why": "99" in chain(endless).explanation}

length = distribution(game=tiny)
answers["distribution"] = read(length, "pmf survival cut tail mode median")
answers["distribution at"] = [length.quantile(p=0.9), length.at(turns=[1, 5, 500])]
quickest = shortest_game(game=classic)
route = quickest.route  # Any of the quickest will do.
answers["shortest_game"] = [read(quickest, "turns probability"), len(route), route[-1].end]
answers["exact_mean"] = [repr(exact_mean(game=game)), exact_mean(endless)]

TALLY = "games mean variance standard_error shortest longest counts bin_width stuck stopped"
answers["simulate"] = [read(simulate(game=g, games=500, seed=7), TALLY) for g in (game, endless)]
answers["simulate by default"] = read(simulate(tiny), "games mean")

RACE = "mean_rounds mean_turns win_probability finish_probability"
answers["race"] = [read(race(classic), RACE), read(race(game=game, players=4), RACE)]
answers["who_is_ahead"] = who_is_ahead(game=tiny)
answers["sweep"] = [sweep(classic), sweep(game=tiny, largest=4)]
answers["best_spinner"] = [best_spinner(classic), best_spinner(game=classic, largest=10)]
answers["jump_worths"] = [
    [str(worth.jump), read(worth, "mean_without effect uses")] for worth in jump_worths(game=game)
]
answers["new_jump_means"] = new_jump_means(game=tiny)

formula = spectrum(game=classic)
answers["spectrum"] = {
    "constant": formula.constant,
    "terms": [read(term, "coefficient eigenvalue") for term in formula.terms[:3]],
    "repeated": [len(formula.repeated), bool(formula.note)],
    "survival": formula.survival(turns=[20, 50], terms=2),
    "error": [formula.error(2), formula.error(terms=1, first_turn=40)],
}

# The search may be retuned, so these hold for any board that it could rightly find.
best = find_board(game=tiny, steps=300, seed=2, shared_ends=True, target=5)
answers["find_board"] = {
    "found": best.found,
    "lengths": sorted(jump.length for jump in best.game.board.jumps),
    "mean is true": abs(best.mean - chain(best.game).mean) < 1e-9,
    "coolings are means": all(mean >= 1 for mean in best.coolings),
    "scored": best.boards_scored > 0,
    "trace": dict.fromkeys(best.trace_csv().splitlines()[0].split(","), True),
}
