"""A fight in words and pictures."""
