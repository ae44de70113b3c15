"""Building a mecha: the changes, what is for sale, and what comes of it."""
