"""Live prose: passages, and the values that they name."""
