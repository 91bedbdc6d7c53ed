"""Every table of the application. Importing this declares them all."""

from bot.store.tables import chats, checks, corrections, groups, models, operations, review

__all__ = ["chats", "checks", "corrections", "groups", "models", "operations", "review"]
