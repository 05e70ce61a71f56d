from ladders import custom_chain, parameter

p = parameter(
    "p",
    [k / 20 for k in range(1, 20)],
    default=0.4,
    label="Chance of winning a bet",
)
start, goal = 2, 5


def bet(coins):
    return {coins + 1: p, coins - 1: 1 - p}


ruin = custom_chain(
    start, bet, lambda coins: coins in (0, goal), states=range(goal + 1)
)
