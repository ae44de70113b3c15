"""Building a pilot and a machine: the changes, what is for sale, and what comes of it."""
