"""The log of a game's events, from which everything else about the game is derived."""
