"""Reviewing flags: the order of the queue, and corrections as they are typed, imported and exported."""
