"""A finished game, told turn by turn: for its replay, and as a page or a picture to send."""
