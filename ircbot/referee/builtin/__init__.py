"""The commands that are always there."""
