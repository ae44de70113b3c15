"""What the games build their commands from."""
