"""Web search: a claim goes to every provider at once, and one ordered queue of evidence comes back."""
