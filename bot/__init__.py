"""The application: chat adapters, the command line, the check itself and its storage."""
