"""Published fact-checks and trusted documents, kept in SQL and searched by words and by meaning."""
