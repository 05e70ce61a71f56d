"""A module or package for each figure, named as in its address. None imports another."""
