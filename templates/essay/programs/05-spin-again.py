# Exercise: a 6 spins again
guess = 1.0  # How many turns will the rule save? Guess, then run.

plain = ladders.preset("classic")
again = plain.replace(again=True)
saved = ladders.chain(plain).mean - ladders.chain(again).mean
print(
    "Close!"
    if abs(guess - saved) < 0.5
    else "It saves more."
    if guess < saved
    else "It saves less."
)

# Now print `saved`. Why is it so near a sixth of the mean?
