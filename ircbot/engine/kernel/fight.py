"""What every game's fight has in common. A game extends `Unit` and `Fight` with its own fields."""

from typing import Any, Generic, TypeVar

from msgspec import Struct, field

from ircbot.engine.kernel.conditions import Condition
from ircbot.engine.kernel.dice import Throw
from ircbot.engine.kernel.rolls import Modifiers, Roll
from ircbot.engine.refusal import Refusal
from ircbot.engine.sheets.effects import Effect
from ircbot.engine.sheets.shelf import Prize, Rules


class Boost(Struct, omit_defaults=True):
    """A named modifier from the GM."""

    label: str
    amount: int
    #: The kind of roll that it is for, or "" for any.
    roll: str = ""
    #: For the whole fight, where otherwise one roll uses it up.
    lasting: bool = False
    #: For a lasting one: the round after which it is gone, or 0.
    last_round: int = 0


class Unit(Struct, kw_only=True, omit_defaults=True):
    #: Its place in `Fight.units`. Units are never taken out of that list.
    id: int = 0
    name: str = ""
    #: The name of the sheet that it was made from.
    sheet: str = ""
    side: int = 0
    #: A numbered copy, which starts fresh and keeps no damage.
    copy: bool = False
    #: Why it left the fight, or "" while it stands.
    out: str = ""
    boosts: list[Boost] = []
    #: Its sheet is a secret, so what is said to the table holds none of its figures.
    is_secret: bool = False
    #: Though it is secret, the table may have odds against it.
    is_familiar: bool = False
    #: The weapons that the table has seen it use while it was secret.
    weapons_shown: list[str] = []
    #: How many scans of it have succeeded, and the round in which it last made one itself.
    times_scanned: int = 0
    scanned_in_round: int = 0
    #: The ally whom it guards, and the last round in which it took an attack for them.
    guards_unit: int | None = None
    stepped_in_round: int = 0
    #: The foe that it is spotting for its allies.
    spots_unit: int | None = None
    foes_knocked_out: int = 0
    #: How the autopilot plays it, or "" for the usual way.
    manner: str = ""
    #: The steps by which sizing has made it tougher, in a game that has `EDGE_ON_DAMAGE`.
    edge: int = 0
    #: For a boss: whom its big attack is meant for, and the round in which it is, or last was, due.
    winds_up_on: int | None = None
    big_attack_round: int = 0
    in_second_phase: bool = False
    #: Those that can still work in this fight.
    prizes: list[Prize] = []
    #: The mission's effects are on it, and its own prizes that work from the start.
    is_primed: bool = False

    @property
    def is_boss(self) -> bool:
        """A game that has bosses gives its units `actions`."""
        return getattr(self, "actions", 1) > 1

    @property
    def is_disarmed(self) -> bool:
        """It had weapons, and damage has taken them all."""
        return False

    def hides(self, weapon: str) -> bool:
        """Whether the table must not hear that weapon's name."""
        return self.is_secret and weapon not in self.weapons_shown

    def check_may_order(self, fight: "Fight[Any]") -> None:
        if self.out:
            raise Refusal(f"{self.name} is out of the fight.")

    def boosts_for(self, roll: str) -> Modifiers:
        boosts: Modifiers = {}
        for boost in self.boosts:
            if boost.roll in ("", roll):
                label = f"{boost.label} (GM)"
                boosts[label] = boosts.get(label, 0) + boost.amount
        return boosts

    def boost_after(self, roll: str, earlier: str) -> int:
        """What the GM's modifiers will add to a roll, once an earlier one has used its own."""
        left = (b for b in self.boosts if b.lasting or b.roll not in ("", earlier))
        return sum(boost.amount for boost in left if boost.roll in ("", roll))

    def use_boosts(self, roll: str) -> Modifiers:
        """As `boosts_for`, and those that were for one roll are gone."""
        boosts = self.boosts_for(roll)
        self.boosts = [b for b in self.boosts if b.lasting or b.roll not in ("", roll)]
        return boosts

    def boost(self, roll: str) -> int:
        """The sum of `boosts_for`."""
        amount = 0
        for boost in self.boosts:
            if boost.roll == roll or not boost.roll:
                amount += boost.amount
        return amount

    def use_boost(self, roll: str) -> int:
        """The sum of `use_boosts`."""
        for boost in self.boosts:
            if not boost.lasting:
                return sum(self.use_boosts(roll).values())
        return self.boost(roll)

    def total(self, what: str, throw: Throw, modifiers: Modifiers, action: int = 0) -> Roll:
        """Adds up a roll, with the GM's modifiers."""
        modifiers = {name: amount for name, amount in modifiers.items() if amount}
        if self.boosts:
            modifiers |= self.use_boosts(what)
        total = throw.value + sum(modifiers.values())
        return Roll(self.name, what, throw.faces, modifiers, total, action, 0, self.is_secret)


U = TypeVar("U", bound=Unit)


#: The players' side, in a fight that has goals.
ALLIES = 0


class Recruits(Struct, Generic[U], omit_defaults=True):
    """So many of one unit. It is made in advance, so that nothing can fail when they arrive."""

    unit: U
    count: int
    place: str = ""


class Arrival(Struct, Generic[U], omit_defaults=True):
    """A force that is not in the fight yet."""

    when: Condition
    side: int
    recruits: list[Recruits[U]]
    say: str = ""
    #: Sizing may change the counts.
    scales: bool = False
    is_hint: bool = False


class MissionState(Struct, Generic[U], omit_defaults=True):
    #: "" for a fight that a GM has merely given goals.
    name: str = ""
    win: list[Condition] = []
    lose: list[Condition] = []
    waiting: list[Arrival[U]] = []
    #: The units on the players' side that are no players.
    allies: list[int] = []
    #: What ended it, in words.
    outcome: str = ""
    effects: list[Effect] = []


class Fight(Struct, Generic[U], kw_only=True, omit_defaults=True):
    units: list[U] = []
    #: The rest of the round, as steps. The first is next.
    agenda: list[Any] = []
    rules: Rules = {}
    round: int = 0
    #: Attacks are numbered through the fight, for `!why`.
    last_action_number: int = field(default=0, name="mark")
    last_action_unit: int = 0
    #: While an action is under way: how many steps at the end of the agenda are no part of it.
    steps_after_action: int | None = None
    last_damage_round: int = 0
    over: bool = False
    #: The side that won; None while the fight lasts, and after a draw.
    winner: int | None = None
    mission_state: MissionState[U] | None = None
    #: Folded names such as `grunt 2` that players' pilots have, and so no copy may.
    reserved_names: list[str] = []
    #: The attacker and the target of each hit in this action that a prize may follow.
    hits: list[tuple[int, int]] = []

    def standing(self) -> list[U]:
        return [unit for unit in self.units if not unit.out]

    def foes(self, of: Unit) -> list[U]:
        return [unit for unit in self.units if unit.side != of.side and not unit.out]

    def allies(self, of: Unit) -> list[U]:
        return [u for u in self.units if u.side == of.side and not u.out and u.id != of.id]

    def guard_must_be(self, guard: U, ally: U) -> str:
        """Where a guard must be to step in for that ally, or "" if it is there."""
        return ""

    def foe(self, of: Unit, unit_id: int) -> U:
        """The unit that an order names, provided that it is a foe who still stands."""
        other = self.units[unit_id]
        if other.out or other.side == of.side:
            why = "is out of the fight" if other.out else "is on your side"
            raise Refusal(f"{other.name} {why}.")
        return other
