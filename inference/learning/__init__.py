"""Retraining the assessor from recorded states, and deciding whether the outcome is any better."""
