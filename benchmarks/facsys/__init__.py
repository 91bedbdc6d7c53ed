"""FACSYS: claim selection, and verdicts from evidence articles."""
