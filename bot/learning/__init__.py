"""Retraining the assessor on approved corrections, and the versions that come of it."""
