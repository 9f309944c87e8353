"""The house games: their list, replays, the players, and files in and out."""
