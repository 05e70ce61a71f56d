"""Finite Markov chains, which know states and nothing of boards.

A chain is a table of `moves`, made from a `matrix`, `custom` rules, `fitting`, `metropolis` or a
layer above. From it follow, in this order: which states lead to which (`structure`); `absorption`
and means; the distribution of the time to finish (`lengths`); the `long_run` and the other
`answers` of a `chain`, also in `exact` fractions; `races` and the `spectrum`. `simulation` and
`paths` run the same table at random.
"""
