"""The household's games: one SQLite file, and what is counted, exported and backed up from it."""
