"""The linear algebra of a chain: on a full matrix, on a sparse one, and in exact fractions."""
