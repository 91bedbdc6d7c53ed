"""What maintainers decide about flags, and how they sign in."""
