"""Figures and weights for posts that are not in English."""
