"""Input just under and far past the limits of docs/limits.md, under a cap on memory and processor time."""
