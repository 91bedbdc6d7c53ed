"""Keeping the library level with the feeds that fact-checkers publish."""
