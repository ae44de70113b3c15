"""Ready-made rules that a game may build on."""
