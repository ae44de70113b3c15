"""What a game stores between fights."""
