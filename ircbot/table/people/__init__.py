"""Who is speaking, and who else is there."""
