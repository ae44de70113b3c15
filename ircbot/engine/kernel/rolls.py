"""A roll as it is kept for `!why`: every face, and every modifier by name."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from msgspec import Struct, field

from ircbot.text import in_turn

Modifiers = dict[str, int]
_MOST_TOTALS = 4
_WHY_LESS = " (a 1 takes off the next die)"


class Roll(Struct, omit_defaults=True, gc=False):
    who: str
    what: str
    faces: tuple[int, ...]
    modifiers: Modifiers
    total: int
    #: The number that `!why` knows its action by, or 0 for a roll outside one.
    action: int = field(default=0, name="mark")
    #: For a pool whose modifiers add to no total: what each die had to show.
    target: int = 0
    #: Its modifiers hold a secret sheet's figures.
    secret: bool = False

    def explain_to_players(self) -> str:
        """As `explain`, but a secret roll shows only its dice and its total."""
        if not self.secret:
            return self.explain()
        dice = f"{show_faces(self.faces)} with " if self.faces else ""
        return f"{dice}secret figures = {self.total}"

    def explain(self) -> str:
        """`[10,4] + perception 8 - aim 2 = 20`."""
        if self.target:
            terms = ", ".join(f"{name} {amount}" for name, amount in self.modifiers.items())
            why = f" ({terms})" if terms else ""
            return f"{show_faces(self.faces)} on {self.target}+{why} = {self.total}"
        from_dice = self.total - sum(self.modifiers.values())
        dice = show_faces(self.faces) if self.faces else "0"
        if from_dice != sum(self.faces):
            why = _WHY_LESS if _is_open_ended(self.faces, from_dice) else ""
            dice += f" counts as {from_dice}{why}"
        added = (
            f" {'-' if amount < 0 else '+'} {name} {abs(amount)}"
            for name, amount in self.modifiers.items()
        )
        return f"{dice}{''.join(added)} = {self.total}"


def _is_open_ended(faces: Sequence[int], value: int) -> bool:
    steps = (-face if before == 1 else face for before, face in pairwise(faces))
    return 1 in faces[:-1] and faces[0] + sum(steps) == value and len({*faces[:-1]} - {1}) <= 1


def show_faces(faces: Iterable[object]) -> str:
    return f"[{','.join(map(str, faces))}]"


def signed(amount: int) -> str:
    """` + 3` or ` - 3`, to follow another term."""
    return f" {'-' if amount < 0 else '+'} {abs(amount)}"


def initiative_order(
    rolls: Sequence[Roll], total: Callable[[Roll], object] = lambda roll: roll.total
) -> str:
    """`Ace 17, Baron 12`; or `Grunt 2: 17`, where a name's own number would run into it.

    A long list has no totals, which `!why` keeps.
    """
    if len(rolls) > _MOST_TOTALS:
        return in_turn(roll.who for roll in rolls)
    joint = ": " if any(roll.who[-1].isdigit() for roll in rolls) else " "
    return ", ".join(f"{roll.who}{joint}{total(roll)}" for roll in rolls)
