"""The pages of Finding Nessie."""
