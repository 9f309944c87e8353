"""The pages of Nessie's True Identity."""
