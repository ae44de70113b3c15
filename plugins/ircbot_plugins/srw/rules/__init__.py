"""A fight: its state, its orders and its steps."""
