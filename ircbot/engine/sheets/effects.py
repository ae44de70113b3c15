"""Changes to units' rolls and figures, as missions and prizes describe them (house)."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from ircbot.text import plural, series

Amounts = dict[str, Annotated[int, Meta(ge=-9999, le=9999)]]
Rounds = Annotated[int, Meta(ge=0, le=50)]


class Effect(Struct, kw_only=True, omit_defaults=True):
    """One that a mission has on the units in it."""

    name: Annotated[str, Meta(title="name")] = "Conditions"
    on: Literal["all", "players", "foes"] = "all"
    #: What it adds to each kind of roll, until so many rounds are over, or with 0 for the fight.
    rolls: Amounts = {}
    rounds: Rounds = 0
    #: What it adds to figures that a GM could `!set`, for the whole fight.
    figures: Amounts = {}
    #: Sizing leaves it out, so it really does make the mission easier or harder.
    unsized: bool = False

    def __str__(self) -> str:
        who = {"all": "everyone has", "players": "you have", "foes": "foes have"}[self.on]
        return f"{who} {series(amounts_in_words(self.rolls, self.rounds, self.figures))}"


def amounts_in_words(rolls: Amounts, rounds: int, figures: Amounts) -> list[str]:
    """Such as `+1 move`, and `-2 to attack for 3 rounds`."""
    on_rolls = [f"{amount:+} to {roll}" for roll, amount in rolls.items()]
    if rolls and rounds:
        on_rolls = [f"{series(on_rolls)} for {plural(rounds, 'round')}"]
    return [*(f"{amount:+} {name}" for name, amount in figures.items()), *on_rolls]


def effect_sentences(effects: list[Effect]) -> list[str]:
    """One for each name."""
    named: dict[str, list[str]] = {}
    for effect in effects:
        named.setdefault(effect.name, []).append(str(effect))
    return [f"{name}: {', and '.join(parts)}." for name, parts in named.items()]
