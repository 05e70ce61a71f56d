"""Reading boards as people write and save them, and writing them back.

Reading goes bytes → `text` → `syntax` and `tables` → `meaning` → `reading`. Nothing is evaluated,
and a number that cannot be accounted for gets an error or a warning that names its line.
"""

from ladders.formats.reading import Reading, read_board
from ladders.formats.writing import board_json, board_r, matrix_csv

__all__ = ["Reading", "board_json", "board_r", "matrix_csv", "read_board"]
