"""Metropolis on two hills, with a valley between them."""

from ladders import metropolis_chain


def hills(valley: float = 1) -> list[float]:
    return [2, 8, 20, 8, valley, valley, 6, 14, 6, 2]


def steps_to_mix(reach: int = 1, valley: float = 1) -> int:
    return metropolis_chain(hills(valley), reach).mixing_time()
