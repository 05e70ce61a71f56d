# Exercise: search for fun
import math
import random

random.seed(seed)


def cost(game):
    """What spoils a game? Here: not lasting close to 25 turns."""
    chain = ladders.chain(game)
    return abs(chain.mean - 25) + chain.standard_deviation


def propose(game):
    """Slide one jump to anywhere that it fits."""
    old = random.choice(game.board.jumps)
    start = random.randrange(1, game.board.size)
    try:
        board = game.board.removing(old.start)
        board = board.adding(start, start + old.length)
    except ladders.GameError:
        return game
    return game.replace(board=board)


now = ladders.preset("classic")
costs = [cost(now)]
for _ in range(500):  # Metropolis, at a temperature of 0.2
    new = propose(now)
    if cost(new) - costs[-1] < -0.2 * math.log(random.random()):
        now = new
    costs.append(cost(now))

plot(costs, title="The search", xlabel="Step", ylabel="Cost")
show(now)
