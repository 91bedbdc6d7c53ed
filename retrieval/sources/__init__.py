"""Who published a page, and whether that source may confirm a claim."""
