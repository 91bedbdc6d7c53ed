"""The models for languages other than English."""
