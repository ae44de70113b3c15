"""How any part of the bot says no."""


class Refusal(Exception):
    """The request cannot be met. The message is shown to the user, and nothing is stored."""


class Misuse(Refusal):
    """A command's arguments cannot be read. The reply goes on to show its usage."""


class Doubt(Refusal):
    """An order that would probably waste a turn. Given again in that round, it is taken."""


class GameFault(Refusal):
    """A game's code is wrong, in a way that its author must mend."""

    def __init__(self, game: str, cause: str) -> None:
        super().__init__(game, cause)
        self.game, self.cause = game, cause

    def __str__(self) -> str:
        return f"The plugin of the game {self.game} has a fault. {self.cause}"
