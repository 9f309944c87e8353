"""Where the lake is in a picture, and keeping hold of it from frame to frame."""
