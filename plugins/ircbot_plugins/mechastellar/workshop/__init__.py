"""Building a unit: what is for sale, and what comes of it."""
