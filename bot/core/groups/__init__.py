"""Auto-check: its settings, its policy and its figures."""
