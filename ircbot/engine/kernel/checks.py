"""How a game rolls a check outside the agenda, and the people who have nothing but figures."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Generic

from msgspec import Meta

from ircbot.engine.kernel.dice import Dice, Throw
from ircbot.engine.kernel.fight import U
from ircbot.engine.kernel.play import F
from ircbot.engine.kernel.rolls import Modifiers, show_faces
from ircbot.engine.parsing.names import find_word
from ircbot.engine.refusal import Refusal
from ircbot.engine.sheets.shelf import Flaw, Kind, Rules, Sheet, Shelf

Figures = Mapping[str, int]


class Npc(Sheet, kw_only=True):
    """Someone who makes checks, and never fights."""

    figures: dict[str, Annotated[int, Meta(ge=-99, le=99)]] = {}
    notes: str = ""


@dataclass(frozen=True, kw_only=True)
class Checks(Generic[F, U]):
    """Gives a game `!ask`, `!npc` and `!scan`, and what `run_check` needs."""

    #: Each stat that a check can name, with an average person's figure.
    average: Figures
    #: From the terms to a throw, and what is added to its value.
    throw: Callable[[Dice, Modifiers, Rules], tuple[Throw, Modifiers]]
    #: A fighter's figures, with or without a machine. Any that are missing are average.
    of_sheet: Callable[[Any], Figures]
    #: Those that are different, or there at all, when it is a unit.
    of_unit: Callable[[F, U], Figures] = lambda fight, unit: {}
    #: From the stats that were named, to the kind of roll and all of a unit's terms.
    circumstances: Callable[[F, U, Modifiers], tuple[str, Modifiers]] = lambda fight, unit, terms: (
        "check",
        terms,
    )
    #: Other things that a check can name, each with the stat that it uses.
    aliases: Mapping[str, str] = field(default_factory=dict)
    #: What a stat's figure adds to the roll.
    bonus: Callable[[str, int], int] = lambda stat, figure: figure
    #: The largest number that can be given in place of a stat.
    most_bonus: int = 999
    #: Whether the first total wins an opposed check.
    beats: Callable[[int, int], bool] = lambda total, other: total > other
    #: What follows the total of a check that is against nothing.
    remark: Callable[[int], str] = lambda total: ""
    show: Callable[[Throw], str] = lambda throw: show_faces(throw.faces)
    #: The stat that `!scan` rolls, and the total that it must reach.
    scan: tuple[str, int]

    def npc_kind(self) -> Kind[Npc]:
        return Kind(name="npc", type=Npc, check=self._check_npc, describe=self._describe_npc)

    def _check_npc(self, npc: Npc, shelf: Shelf) -> None:
        try:
            stats = [find_word(name, self.average, "stat") for name in npc.figures]
        except Refusal as refusal:
            raise Flaw("figures", str(refusal)) from None
        if len(set(stats)) < len(stats):
            raise Flaw("figures", "A stat is given twice.")
        npc.figures = dict(zip(stats, npc.figures.values(), strict=True))

    def _describe_npc(self, npc: Npc, shelf: Shelf) -> list[str]:
        figures = {**self.average, **npc.figures}
        return [
            f"{npc.name}: {', '.join(f'{stat} {n}' for stat, n in figures.items())}.",
            npc.notes,
        ]
