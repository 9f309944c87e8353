"""What all flows are made of: commands, blocks, the session that holds them and the host that runs it."""
