"""Posts and fact-checks in languages other than English."""
