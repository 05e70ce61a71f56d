"""A reader's program. It uses the names that this release added, and fills `answers`."""

import ladders


def read(result, names):
    return {name: getattr(result, name) for name in names.split()}


def refuses(turn):
    try:
        ladders.custom_chain(0, turn, lambda state: state == 1)
    except ladders.GameError:
        return True
    return False


answers = {}
board = ladders.Board({3: 9, 11: 2}, size=12)
game = ladders.Game(board, spinner=3, finish="exact", again=True, opening=1, third="undo")
answers["Game"] = read(game, "opening third") | {
    "in order": ladders.Game(board, 3, "exact", True, 1, "undo") == game,
    "dropped": ladders.board_json(game.replace(opening=None, third=None)),
    "turn": [move.end for move in game.turn(1, [3, 3, 3, 1])],
}
answers["house rules"] = [
    read(ladders.chain(game.replace(third=third)), "mean variance turns_left visits landings")
    for third in ("void", "undo", "home")
]
answers["exact_mean"] = repr(ladders.exact_mean(game))
answers["new_jump_means"] = ladders.new_jump_means(game)
answers["read_board"] = [
    ladders.board_json(ladders.read_board("2 5", default=game, **rules).game)
    for rules in ({"third": "home", "opening": 2}, {"third": "none", "opening": "none"})
]


def walk(place):
    return [(place - 1, 0.5), (place + 1, 0.5)]


def slip(state):
    ways = {"top": [("ledge", 0.5), ("pit", 0.25), ("home", 0.25)], "ledge": [("top", 1)]}
    return ways.get(state, [(state, 1)])


ruin = ladders.custom_chain(start=3, turn=walk, is_finished=lambda place: place in (0, 10))
risky = ladders.custom_chain("top", slip, lambda state: state == "home")
for name, chain in {"ruin": ruin, "risky": risky}.items():
    answers[name] = read(
        chain,
        "states mean variance standard_deviation ends finish_probability mean_if_finished traps"
        " P Q N turns_left visits reachable",
    ) | {
        "after": chain.after(turns=3),
        "explained": bool(chain.explanation),
        "distribution": read(ladders.distribution(chain), "mode median"),
        "at": ladders.distribution(chain).at([1, 5, 50]),
        "simulate": read(ladders.simulate(chain, games=500, seed=7), "games mean stuck longest"),
        "race": read(ladders.race(chain, 3), "mean_rounds win_probability finish_probability"),
        "spectrum": ladders.spectrum(chain).constant,
        "shortest_game": read(ladders.shortest_game(chain), "turns probability route"),
    }
answers["by keyword"] = [
    ladders.distribution(game=ruin).median,
    ladders.race(game=ruin).mean_rounds,
    ladders.simulate(game=ruin, games=10).games,
    ladders.shortest_game(game=ruin).turns,
]
answers["refused"] = [
    refuses(lambda _: [(1, 0.5)]),
    refuses(lambda _: [(1, 1.5), (0, -0.5)]),
    refuses(lambda _: [([1], 1)]),
]
