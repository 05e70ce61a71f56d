"""Finite Markov chains, which know states and nothing of boards."""
