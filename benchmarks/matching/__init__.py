"""Trains and measures same-claim matching."""
