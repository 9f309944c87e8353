"""Playing Finding Nessie, from choosing the players to the rematch."""
