"""A few varied words for a kill or a critical hit. They are chosen with no dice."""

from msgspec import Struct


class Flourishes(Struct, frozen=True):
    #: By the reason for which a unit is out: what can follow it.
    kills: dict[str, list[str]] = {}
    criticals: list[str] = []

    def kill(self, reason: str, number: int) -> str:
        """`goes down, trailing smoke`. Numbers that are near each other give different words."""
        endings = self.kills.get(reason)
        return f"{reason}, {endings[number % len(endings)]}" if endings else reason

    def critical(self, number: int) -> str:
        """A sentence, or ""."""
        return self.criticals[number % len(self.criticals)] if self.criticals else ""
