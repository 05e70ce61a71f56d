# The mean, from scratch
# Two routes to the mean, with nothing but NumPy.
classic = ladders.preset("classic")
P = ladders.transition_matrix(classic)
Q = P[:-1, :-1]  # Leave out the last square.

# Solve h = 1 + Q h for the turns left from each square.
h = np.linalg.solve(np.eye(len(Q)) - Q, np.ones(len(Q)))
print("By a solve:", h[0])

# Add up the chance of still playing after each turn.
where, total = np.eye(len(Q))[0], 0
while where.sum() > 1e-15:
    total += where.sum()
    where = where @ Q
print("By a sum:  ", total)

show(classic, h, "turns left")
