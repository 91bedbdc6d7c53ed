"""The maintainers' console: server-rendered pages over the stores."""
