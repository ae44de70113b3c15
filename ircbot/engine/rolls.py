"""A roll as it is kept for `!why`: every face, and every modifier by name."""

from collections.abc import Iterable

from msgspec import Struct

Modifiers = dict[str, int]


class Roll(Struct, omit_defaults=True, gc=False):
    who: str
    what: str
    faces: tuple[int, ...]
    modifiers: Modifiers
    total: int
    #: The number that `!why` knows the action by, or 0 for a roll outside one.
    mark: int = 0

    def explain(self) -> str:
        """`[10,4] + perception 8 - aim 2 = 20`."""
        from_dice = self.total - sum(self.modifiers.values())
        dice = show_faces(self.faces)
        if from_dice != sum(self.faces):
            dice += f" as {from_dice}"
        terms = (
            f" {'-' if amount < 0 else '+'} {name} {abs(amount)}"
            for name, amount in self.modifiers.items()
        )
        return f"{dice}{''.join(terms)} = {self.total}"


def show_faces(faces: Iterable[object]) -> str:
    return f"[{','.join(map(str, faces))}]"


def signed(amount: int) -> str:
    """` + 3` or ` - 3`, to follow another term."""
    return f" {'-' if amount < 0 else '+'} {abs(amount)}"
