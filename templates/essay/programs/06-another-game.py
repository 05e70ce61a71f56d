# A game with no board
# Hi Ho! Cherry-O: pick ten cherries. The state is how many you hold.


def turn(held):
    """Pick one to four, lose two, or spill them all."""
    outcomes = [
        held + 1,
        held + 2,
        held + 3,
        held + 4,
        held - 2,
        held - 2,
        0,
    ]
    return [(max(cherries, 0), 1 / 7) for cherries in outcomes]


orchard = ladders.custom_chain(
    0, turn, is_finished=lambda held: held >= 10
)

print(f"Solved: {orchard.mean:.4f} turns")
print(ladders.simulate(orchard, 100_000, seed))
print(ladders.race(orchard, players=4))
plot(
    ladders.distribution(orchard).pmf[:60],
    title="Cherry-O",
    xlabel="Turns",
    ylabel="Chance",
)
