"""Claim in, ordered evidence out."""
