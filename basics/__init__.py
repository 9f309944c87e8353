"""What every layer needs: errors, messages for people, and safe files. Knows nothing of the games."""
