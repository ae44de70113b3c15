"""What a tap on the board copies, for the one unit whose player is looking."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from ircbot.engine import Fight, Question, Unit, health_in_words, square_name
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.picture import Grid, Picture, Places, Plan, Reach
from ircbot.table.contents.state import StoredFight
from ircbot.table.visibility import PUBLIC

#: A place that it can move to, or move to and attack from; a foe that it can attack as it stands,
#: or after a move.
Mark = Literal["", "move", "firing", "target", "later"]
_MOST_ORDERS = 4
_UNSURE = "It may be out of reach, and an attack may need a weapon's name."


class Tap(NamedTuple):
    note: str
    #: The first is copied, and the rest are offered.
    orders: Sequence[str] = ()
    mark: Mark = ""

    @property
    def attributes(self) -> dict[str, str]:
        """As board.js reads them."""
        return {"data-note": self.note, "data-orders": "\n".join(self.orders)}


class Taps(NamedTuple):
    #: The name of the unit that they are for.
    whose: str = ""
    units: Mapping[int, Tap] = {}
    places: Mapping[str, Tap] = {}
    #: For any other place.
    elsewhere: Tap | None = None
    #: The command for doing nothing more, or "".
    idle: str = ""

    @property
    def tappable(self) -> str:
        """Those that copy an order, in words, or ""."""
        kinds = {"a foe": self.units.values(), "a place": self.places.values()}
        return " or ".join(kind for kind, taps in kinds.items() if any(tap.orders for tap in taps))


NO_TAPS = Taps()


def taps_for(game: AnyGame, stored: StoredFight, unit_id: int, question: Question) -> Taps:
    """Until its orders are awaited, the marks are those of its next turn, and nothing is copied."""
    fight = stored.open(game)  # A copy, since supposing a turn changes it.
    unit, wait = fight.units[unit_id], _why_not_now(fight, unit_id, question)
    if wait and game.forecaster:
        game.forecaster.reset(fight, unit)
    told = game.reach(fight, unit) if game.reach and (game.forecaster or not wait) else None
    exact = told if PUBLIC.sees_figures_of(unit) else None
    reach = exact or _anything(game.picture(fight), fight, unit, told.idle if told else "")

    def tap(note: str, plans: Sequence[Plan], mark: Mark) -> Tap:
        orders = [] if wait else list(map(str, plans[:_MOST_ORDERS]))
        return Tap(
            f"{note} {wait or ('' if exact else _UNSURE)}".strip(), orders, mark if exact else ""
        )

    units = {}
    for other in fight.units:
        note = f"{other.name}: {other.out or health_in_words(game.health(fight, other))}."
        if plans := reach.foes.get(other.id):
            mark = _mark_of_a_foe(plans[0])
            units[other.id] = tap(note if mark else f"{note} No shot yet.", plans, mark)
        elif other.side == unit.side:
            units[other.id] = Tap(note if other is unit else f"{note} On your side.")
        else:
            units[other.id] = Tap(note if other.out else f"{note} Out of reach.")
    places = {
        place: tap(f"{place}.", plans, "firing" if any(one.attack for one in plans) else "move")
        for place, plans in reach.places.items()
    }
    elsewhere = Tap(f"{unit.name} cannot move there.")
    return Taps(unit.name, units, places, elsewhere, "" if wait else reach.idle)


def _why_not_now(fight: Fight[Any], unit_id: int, question: Question) -> str:
    if unit_id not in (question.unit, *question.queue):
        return f"{fight.units[unit_id].name}'s orders are not awaited now."
    return "First answer the question." if question.options else ""


def _mark_of_a_foe(plan: Plan) -> Mark:
    return "" if not plan.attack else "later" if plan.move else "target"


def _anything(picture: Picture, fight: Fight[Any], unit: Unit, idle: str) -> Reach:
    """For a secret unit, whose reach would give its figures away, and a game that tells none."""
    places: list[str] = []
    if isinstance(field := picture.field, Places):
        places = list(field.links)
    elif isinstance(field, Grid):
        marks = {(x, y): mark for y, row in enumerate(field.rows) for x, mark in enumerate(row)}
        free = (at for at, mark in marks.items() if field.terrains[mark] != "wall")
        places = [square_name(at) for at in free if at not in field.units.values()]
    foes = fight.foes(unit) if picture.attack else []
    weapons = [*unit.weapons_shown[::-1], ""]  # The table has seen these, and the latest is first.
    return Reach(
        {place: [Plan(f"{picture.move} {place}")] for place in places if picture.move},
        {
            foe.id: [Plan(attack=f"{picture.attack} {foe.name} {one}".strip()) for one in weapons]
            for foe in foes
        },
        idle,
    )
