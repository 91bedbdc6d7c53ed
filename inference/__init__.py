"""Text in, numbers out. Knows no SQL and no chat."""
