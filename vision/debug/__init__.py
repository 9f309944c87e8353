"""Shows a programmer what vision saw in a picture, and why it decided as it did. All in English."""
