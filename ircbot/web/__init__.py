"""The live board and the report. It only reads the store, and knows no game."""
