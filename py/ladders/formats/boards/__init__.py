"""Board files, read as people write and save them, and written back.

A board is some mix of `tables`, `literals`, `sentences` and the counts of a counted list. `lines`
turns each into statements of jumps, and `fitting` applies the one rule: what does not fit the
shape of the rest is reported, and never becomes a jump. Nothing is evaluated.
"""

from ladders.formats.boards.reading import Reading, read_board
from ladders.formats.boards.writing import board_json, board_r, matrix_csv

__all__ = ["Reading", "board_json", "board_r", "matrix_csv", "read_board"]
