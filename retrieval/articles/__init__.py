"""Web pages, fetched safely and read as articles."""
