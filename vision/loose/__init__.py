"""Tokens that lie loose on a table."""
