"""Sheets between their files, the store and a game's shelf."""
