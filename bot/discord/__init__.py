"""The Discord adapter: translates posts in and renders replies out."""
