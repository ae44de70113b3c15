"""Carries one channel's table to another store.

The file in between is itself a store, of that channel alone. So it has a store's format number, and
an older one is brought up to date by the same migrations.
"""
