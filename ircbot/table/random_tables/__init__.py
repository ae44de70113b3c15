"""Random tables: their text, their dice, and pasting one a row at a time."""
