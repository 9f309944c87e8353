"""Pure rules, one package per game. Nothing here imports more than the standard library."""
