"""Seasons of generated jobs (house): their content, dealing it, and what comes of a job."""
