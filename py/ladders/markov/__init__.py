"""Finite Markov chains, which know states and nothing of boards.

A chain is a table of `moves`, made from a `matrix`, from `custom` rules or by a layer above. From
it follow, in this order: which states lead to which (`structure`); absorption, means and the
`long_run` (`chain`), also in `exact` fractions; the distribution of the time to finish (`lengths`);
and from that `races` and the `spectrum`. `simulation` runs the same table at random.
"""
