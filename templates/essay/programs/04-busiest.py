# Exercise: the busiest square
visits = ladders.chain(game).visits
show(game, visits, "visits a game")

# Which square is visited most? Try visits.argmax().
# Then find the jump that is used least: each of these has a .uses
for worth in ladders.jump_worths(game)[:3]:
    print(worth.jump, f"changes the mean by {worth.effect:+.2f}")
