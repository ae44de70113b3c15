"""The one record through which the core knows a game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.resources.abc import Traversable
from typing import Any, Generic

from msgspec import structs

from ircbot.engine.kernel.dice import Dice
from ircbot.engine.kernel.fight import U
from ircbot.engine.kernel.orders import Order
from ircbot.engine.kernel.play import Event, F, Play, Question, Step
from ircbot.engine.kernel.settings import EditableFigure, Setup, Switch, Topic
from ircbot.engine.picture import Picture
from ircbot.engine.refusal import Refusal
from ircbot.engine.sheets.shelf import FighterSheet, Kind, Rules, Sheet, Shelf, Upgrade


@dataclass(frozen=True, kw_only=True)
class Autopilot(Generic[F, U]):
    """Plays a unit."""

    best_order: Callable[[F, U], Any]
    legal_orders: Callable[[F, U], Sequence[Any]]
    #: Only for a game whose orders are not `Order`s: it applies one.
    obey: Callable[[Play[F], U, Any], None] | None = None
    #: The keys of one or more options.
    best_picks: Callable[[F, Question], list[int]]


@dataclass(frozen=True, kw_only=True)
class Narrator(Generic[F, U]):
    #: A sentence, or "" for an event that goes without saying.
    narrate: Callable[[Event], str]
    #: The same in few words, or "" for a detail. Left out, events are always told in full.
    brief: Callable[[Event], str] | None = None
    #: What follows `Round N` as a round opens, such as `Medium range`.
    setting: Callable[[F], str] = lambda fight: ""
    #: The words of a question. The core adds who is asked and the options.
    ask: Callable[[F, Question], str]
    #: What to type when orders are awaited, for a newcomer.
    hint: Callable[[F, U], str]
    #: The whole fight in brief. Its first passage is its headline.
    overview: Callable[[F], list[str]]
    condition: Callable[[F, U], list[str]]


@dataclass(frozen=True, kw_only=True)
class Forecaster(Generic[F, U]):
    """Answers `!odds` in a fight. It works on a copy, on which the orders are really given."""

    #: Lets the unit give orders, whatever it has done and whoever is awaited.
    reset: Callable[[F, U], None]
    #: Sentences on the orders that it has then given, or if there are none on its best attacks.
    #: Those that fit in one line are said.
    forecast: Callable[[F, U], list[str]]


@dataclass(frozen=True, kw_only=True)
class Game(Generic[F, U]):
    id: str
    title: str

    #: In the order in which they are checked, so a kind comes after those that it needs.
    kinds: tuple[Kind[Any], ...]
    samples: Traversable
    #: New sheets from a name and one line of choices, as `ircbot new` takes them.
    create: Callable[[str, str, Shelf, Dice], list[Sheet]]
    switches: tuple[Switch, ...] = ()
    topics: tuple[Topic, ...] = ()
    #: The kinds of roll to which a GM can tie a modifier.
    rolls: tuple[str, ...] = ()
    #: The sides of the dice in its rolls, by which a report measures each player's luck.
    die: int

    fight: type[F]
    steps: tuple[type[Step[F]], ...]
    orders: tuple[type[Order[F, U]], ...] = ()
    #: One for each version of the stored fight after the first.
    upgrades: tuple[Upgrade, ...] = ()

    #: A fresh unit from a fighter's sheet. Refuses one that is not ready.
    unit: Callable[[Any, Shelf], U]
    #: A fight with nobody in it yet.
    stage: Callable[[Setup], F]
    #: Places a unit that has just been added. The text is what followed `at` in mid-fight.
    enter: Callable[[Play[F], U, str], None]
    #: Fills the agenda. `round` has already moved on.
    begin_round: Callable[[Play[F]], None]
    figures: Callable[[F, U], list[EditableFigure]]
    #: Why the unit's damage keeps it from fighting, or "".
    wrecked: Callable[[U], str]

    autopilot: Autopilot[F, U]
    narrator: Narrator[F, U]
    forecaster: Forecaster[F, U]
    picture: Callable[[F], Picture]

    def obey(self, play: Play[F], unit: U, order: Any, *, secret: bool = False) -> None:
        """The one way in for an order. It is checked, applied and recorded."""
        if not isinstance(order, Order):
            if self.autopilot.obey is None:
                raise TypeError(f"{order!r} is no Order")
            self.autopilot.obey(play, unit, order)
            return
        if not order.at_any_time:
            unit.check_may_order(play.fight)
        if secret:
            order = structs.replace(order, secret=True)
        order.apply(play, unit)
        play.record(unit.id, order)

    def rules(self, chosen: Rules) -> Rules:
        return {switch.name: chosen.get(switch.name, switch.default) for switch in self.switches}

    def is_ready(self, sheet: Sheet, shelf: Shelf) -> bool:
        """Whether the sheet can enter a fight."""
        try:
            return isinstance(sheet, FighterSheet) and self.unit(sheet, shelf) is not None
        except Refusal:
            return False

    def kind_of(self, sheet: Sheet) -> Kind[Any]:
        return next(kind for kind in self.kinds if isinstance(sheet, kind.type))

    @property
    def fighter(self) -> Kind[Any]:
        return next(kind for kind in self.kinds if issubclass(kind.type, FighterSheet))


AnyGame = Game[Any, Any]
