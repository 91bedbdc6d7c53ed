"""Training and evaluation of SEE."""
