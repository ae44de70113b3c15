"""What a game shows of a fight on the board. It says what is there, and the board draws it.

Anyone with the board's address sees it, so it must hold no secret order. Units go by their ids.
"""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

State = Literal["sound", "hurt", "lost"]


class Ladder(NamedTuple):
    """Ranges in brackets."""

    rungs: Sequence[str]
    #: For a unit, the rung on which each of its foes stands.
    rows: Mapping[int, Mapping[int, int]]


class Grid(NamedTuple):
    """Squares that players call A1 and so on."""

    #: One character for each square.
    rows: Sequence[str]
    #: The name of each character's terrain. The first is drawn plain.
    terrains: Mapping[str, str]
    #: Each unit's column and row.
    units: Mapping[int, tuple[int, int]]


class Group(NamedTuple):
    #: "" for those that merely share a place.
    name: str
    units: Sequence[int]


class Places(NamedTuple):
    """Named places and the ways between them. The first is drawn first."""

    links: Mapping[str, Sequence[str]]
    groups: Mapping[str, Sequence[Group]]


class Gauge(NamedTuple):
    name: str
    left: int
    full: int


class Item(NamedTuple):
    """One thing inside a block, with its points."""

    name: str
    left: int
    full: int
    #: What else is wrong with it.
    trouble: str = ""


class Block(NamedTuple):
    """A piece of a machine, in the left, middle or right column of its outline."""

    name: str
    column: int
    state: State
    #: A few characters beside the name, such as its armour.
    figure: str
    items: Sequence[Item]


class Track(NamedTuple):
    """A piece of a machine as a row of labelled cells that are used up."""

    name: str
    state: State
    cells: Sequence[Gauge]
    note: str


class Card(NamedTuple):
    """One unit."""

    caption: str
    gauges: Sequence[Gauge] = ()
    blocks: Sequence[Block] = ()
    tracks: Sequence[Track] = ()
    #: Short facts, such as a weapon's ammunition.
    tags: Sequence[str] = ()


class Picture(NamedTuple):
    #: None for a game with no map.
    field: Ladder | Grid | Places | None = None
    #: This round's turns, first to last. A boss has several.
    order: Sequence[int] = ()
    #: In the order of the fight's units. Any that are left over get a blank one.
    cards: Sequence[Card] = ()
    #: How to read the cards.
    key: str = ""
    #: Where there is no `Reach`: the commands that a tap copies, with a foe's name or a place's.
    attack: str = ""
    move: str = ""
    #: The place in `order` of the turn that is on. Left out, it is the awaited unit's first.
    turn: int | None = None


class Plan(NamedTuple):
    """The commands of one line, without the prefix. Either may be ""."""

    move: str = ""
    attack: str = ""

    def __str__(self) -> str:
        return "; ".join(filter(None, self))


class Reach(NamedTuple):
    """The lines that a unit's player could type now. A tap copies the first of a list."""

    #: For each square or place that it can move to.
    places: Mapping[str, Sequence[Plan]]
    #: For each foe that it can attack, or get nearer to.
    foes: Mapping[int, Sequence[Plan]]
    #: The command for doing nothing more, or "".
    idle: str = ""


def outline(
    figures: Mapping[str, str], body: Mapping[str, Sequence[str]], arms: Mapping[str, Sequence[str]]
) -> Card:
    """A machine as named blocks. Those of `body` go down its middle, with the figures that they
    name. Those of `arms` go on either side, with their own facts."""
    middle = {name: [f"{one} {figures[one]}" for one in held] for name, held in body.items()}
    columns = [*[1] * len(middle), *[0, 2] * len(arms)]
    blocks = [
        Block(name, column, "sound", "", [Item(fact, 1, 0) for fact in facts])
        for (name, facts), column in zip((*middle.items(), *arms.items()), columns, strict=False)
    ]
    return Card("", blocks=blocks)
