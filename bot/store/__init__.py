"""Tables and queries for checks, chats, feedback and model versions."""
