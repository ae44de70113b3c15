"""What a table holds, as plain data: its state, and its things."""
