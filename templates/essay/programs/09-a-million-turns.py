# Exercise: a million turns
# Make the mean pass a million, in a game that is sure to end.
# Hint: six chutes in a row are a wall. Five are a narrow gate.
jumps = {41: 1, 42: 1, 43: 1, 44: 1, 45: 1}

slow = ladders.Game(ladders.Board(jumps))
chain = ladders.chain(slow)
if not chain.ends:
    print(chain.explanation)
elif chain.mean > 1e6:
    print(f"You did it: {chain.mean:,.0f} turns.")
else:
    print(f"Only {chain.mean:,.0f} turns. Keep going.")
show(slow)
