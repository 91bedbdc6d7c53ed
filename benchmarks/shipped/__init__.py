"""Rebuilds the shipped evidence model, and its model card."""
