"""The Telegram adapter: translates posts in and renders replies out."""
