"""The house games: history, replay, statistics, and files in and out."""
