"""A channel's table: what it holds, who may do and see what, and the one way to change it."""
