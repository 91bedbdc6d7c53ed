"""The `factstop` command."""
