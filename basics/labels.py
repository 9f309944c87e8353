"""What a token of Finding Nessie can be. Boxes, the rules and records all use these words."""

PARTS = tuple(f"part-{number}" for number in range(1, 7))
LOOKALIKE, LUCKY_FISH, NOTHING = "lookalike", "lucky-fish", "nothing"
