"""The models that order fact-checks for a post and decide whether one is of the same claim."""
