# A chain that writes
# Markov counted which letter follows which. Here a state is the last few letters.
import this  # A short text that comes with Python. Paste in a longer one of your own.

MEMORY = 3  # Try 1, and 5.
text = " ".join("".join(this.d.get(letter, letter) for letter in this.s).split())
loop = f"{text} {text[:MEMORY]}"  # The end leads back to the start.
states = [loop[i : i + MEMORY] for i in range(len(text) + 2)]

writer = ladders.fit_chain(states).chain
print("".join(state[0] for state in writer.sample_path(400, seed=1)))
