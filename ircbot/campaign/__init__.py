"""What lasts between fights, as functions on plain data. It knows no store and no chat."""
