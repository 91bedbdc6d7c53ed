"""What the bots do in a chat, the same on every platform."""
