"""Checks carried to workers by Taskiq on Redis Streams."""
