"""A fight at a table, with people behind its units."""
