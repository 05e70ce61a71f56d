"""Files as people write and save them: boards, matrices, numbers, tables and hand-ins."""
