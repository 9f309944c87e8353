"""What lies in one open area: its tokens, how much of each shows, and whether the waters are clear."""
