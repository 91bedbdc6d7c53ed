"""SEE: examine evidence item by item, and stop when confident."""
