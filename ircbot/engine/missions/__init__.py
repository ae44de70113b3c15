"""From a mission's sheet to a fight."""
