"""Whole seasons, played through the referee, and the jobs that they offer."""
