"""A session as a story that can be published: talk, checks and fights in order."""
