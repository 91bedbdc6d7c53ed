"""How often auto-check speaks, rightly and wrongly."""
