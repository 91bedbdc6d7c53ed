"""Files of fact-checks and trusted documents, read into the library."""
