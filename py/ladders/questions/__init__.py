"""A question, its key, and how an answer to it is read and judged."""
