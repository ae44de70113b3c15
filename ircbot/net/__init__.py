"""The IRC side. This is the only package that imports `irc`."""
