"""What an author writes: editions, chapters, tags and programs."""
