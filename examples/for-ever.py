# Your game, for ever
P = ladders.transition_matrix(game).copy()
start, home = game.board.start, game.board.size

# From home, the next turn leads back to the start.
P[home] = 0
P[home, start] = 1

# Follow a crowd. Has it settled? Try more turns, or solve for it.
crowd = P[start]
for _ in range(20):
    crowd = crowd @ P
show(game, crowd, "share of the crowd")
