"""Post in, reply out. No chat library here."""
