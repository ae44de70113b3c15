"""How any part of the bot says no."""


class Refusal(Exception):
    """The request cannot be met. The message is shown to the user, and nothing is stored."""


class Misuse(Refusal):
    """A command's arguments cannot be read. The reply goes on to show its usage."""
