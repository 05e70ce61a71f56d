# Your game, solved
# Change the spinner or the board anywhere on the page,
# and `game` follows. Or change it here:
# game = game.replace(spinner="2d6", finish="bounce")
print(ladders.analyze(game, players))

turns = np.arange(1, 151)
chances, _ = ladders.distribution(game).at(turns)
plot(turns, chances, xlabel="turns", ylabel="Chance")
