"""A post as people type it, made ready for checking."""
