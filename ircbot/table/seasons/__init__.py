"""A season at a table: its party, its sheets, its trials, and what is said of it."""
