"""The screens of Nessie's True Identity."""
