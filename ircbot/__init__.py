"""A referee for mecha role-playing games on IRC.

Plugins may use what `ircbot.engine` and `ircbot.referee` export. All else is private.
"""
