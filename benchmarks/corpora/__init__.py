"""The public data sets, as labelled claims."""
