"""What a household keeps between games: its boxes, settings, editions and player cards."""
