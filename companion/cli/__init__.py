"""The `nessie` command: one module per subcommand."""
