"""Weighing orders: for the autopilot, and for `!odds`."""
