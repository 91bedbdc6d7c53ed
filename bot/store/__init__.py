"""Tables and queries for checks and votes."""
