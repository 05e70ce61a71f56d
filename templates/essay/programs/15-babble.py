# A chain that writes
# Markov counted which letter follows which.
# Here a state is the last few letters.
MEMORY = 3  # Try 1, and 6. Then paste in a longer text.
text = """the token climbs the ladder and the token slides down the
chute and the player spins again and the player who is ahead may be
behind at the end and then the game starts again"""

loop = " ".join(text.split()) + " "  # The end leads to the start.
states = [(loop * 2)[i : i + MEMORY] for i in range(len(loop) + 1)]
writer = ladders.fit_chain(states).chain
print("".join(state[0] for state in writer.sample_path(400, seed=1)))
