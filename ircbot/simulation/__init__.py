"""Many fights between autopilots, by the rules of a live one, to see whether it is fair."""
