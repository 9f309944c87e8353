"""What the two small games share: set-up, house rules, undo, the voice and the end."""
