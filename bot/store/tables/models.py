"""Versions of the assessor."""
