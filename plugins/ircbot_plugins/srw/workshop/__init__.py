"""Building a unit: the changes, what is for sale, and what comes of it."""
