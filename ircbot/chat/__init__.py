"""From a line of text to the commands in it."""
