"""A fight as data, and the loop that plays it."""
