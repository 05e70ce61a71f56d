"""Finite Markov chains, which know states and nothing of boards.

A chain is given as a table of `moves`. From it follow, in this order: which states lead to which
(`graph`), absorption and means (`chain`), the distribution of a game's length (`lengths`), and
from that `races` and the `spectrum`. `simulation` plays the same table at random.
"""
