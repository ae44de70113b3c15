"""The sheets, as files spell them and the store keeps them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from ircbot.engine import Actions, FighterSheet, Name, fold

SCORES = ("strength", "dexterity", "vitality", "wisdom", "intelligence", "charisma")
TERRAINS = ("land", "sea", "air", "space")
PROPERTIES = ("beam", "melee", "energy melee", "conventional", "concussive", "special")
STATED = ("hp", "en", "armour", "mobility", "sensitivity", "rt")
MOST_LEVEL = 50
FEATS = ("concussive force", "lethal force")
#: The rulebook's longer terms, and other spellings.
SPELLINGS = {
    "armor": "armour", "reaction time": "rt", "crit range": "critical",
    "critical range": "critical",
    "conventional ammo": "conventional", "concussive ammo": "concussive", "ammunition": "ammo",
    "pierce beam coat on critical hit": "pierce coat on critical",
    "pierce force shield on critical": "pierce shield on critical",
    "pierce beam coat": "pierce coat", "pierce force shield": "pierce shield",
    "on critical hit": "on critical", "throwing weapon": "throwing", "melee attack": "melee",
    "map attack": "map", "concussive projectile": "projectile",
    "ignore seishin - flash": "ignore flash", "ignore seishin flash": "ignore flash",
    "ignore seishin": "ignore flash", "&": "and", "aero gater": "aero-gater",
}  # fmt: skip
#: What each character of a map means. Air is wherever a unit flies.
GROUND = {".": "land", "~": "sea", "*": "space"}

Score = Annotated[int, Meta(ge=1, le=30)]
Steps = Annotated[int, Meta(ge=0, le=999)]
Stated = Annotated[int, Meta(ge=0, le=99_999)]
Property = Literal["beam", "melee", "energy melee", "conventional", "concussive", "special"]
Upgrade = Literal["hp", "en", "armour", "mobility", "sensitivity", "rt"]
Purchase = Literal[
    "damage", "range", "accuracy", "en", "morale", "critical", "ammo", "land", "sea", "air", "space"
]
Function = Literal[
    "flight", "beam coat", "force shield", "stress response", "adrenalin", "nano-sew",
    "energy transfer",
]  # fmt: skip
AttackOption = Literal[
    "move and attack", "ranged grapple", "pierce coat", "pierce coat on critical", "pierce shield",
    "pierce shield on critical", "ignore flash",
]  # fmt: skip


class AttackSheet(Struct, kw_only=True, omit_defaults=True):
    name: Name
    kind: Literal[
        "melee", "ranged melee", "firearm", "longshot", "cannon", "projectile", "throwing", "map"
    ]
    property: Property
    #: How many times each thing is bought.
    buy: dict[Purchase, Steps] = {}
    options: list[AttackOption] = []
    torpedo: bool = False
    finisher: bool = False
    #: A MAP attack facing east: `@` is the unit, and each `X` a square that is hit.
    shape: list[str] = []
    #: The GM's word on a MAP attack: four grades, and its shots.
    map_terrain: str = ""
    map_ammo: Steps | None = None
    #: A player has drawn it, and the GM has yet to approve.
    awaits_gm: bool = False


class UnitSheet(FighterSheet, kw_only=True):
    """A pilot with their mech."""

    race: Literal["human", "aero-gater", "ai", "cyborg"] = "human"
    pilot_class: Literal["brawler", "soldier", "ace", "psychic"] = field(
        name="class", default="soldier"
    )
    level: Annotated[int, Meta(ge=1, le=MOST_LEVEL)] = 1
    strength: Score = 10
    dexterity: Score = 10
    vitality: Score = 10
    wisdom: Score = 10
    intelligence: Score = 10
    charisma: Score = 10
    #: The base Will save.
    will: Annotated[int, Meta(ge=0, le=30)] = 0
    feats: list[Literal["concussive force", "lethal force"]] = []
    #: The dice of each level after the first. A level with none takes the average, rounded up.
    hp_rolls: list[Steps] = []
    sp_rolls: list[Steps] = []
    credits: Annotated[int, Meta(ge=0)] = 0
    bought_ap: Steps = 0
    #: Seishin that it was awarded, beyond those of its level.
    extra_seishin: Steps = 0

    type: Literal["super", "real", "hybrid", "transposer", "fighter"]
    vehicle: Literal["plane", "ground"] = "plane"
    upgrades: dict[Upgrade, Steps] = {}
    functions: list[Function] = []
    #: One grade up or down for each, adding up to nothing; and grades bought with AP.
    swaps: dict[Property, int] = {}
    resist: dict[Property, Steps] = {}
    affinity: str = ""
    attack: list[AttackSheet] = []
    notes: str = ""
    #: For a boss: no budget binds it, and how often it acts in a round.
    unlimited: bool = False
    actions: Actions = 1
    #: The worth of each salvaged piece, by name. It is free of the budget while it is fitted.
    salvaged: dict[str, int] = {}
    #: Figures that a GM states outright. Left out, each follows from the type and its upgrades.
    hp: Annotated[int, Meta(ge=1)] | None = None
    en: Stated | None = None
    armour: Stated | None = None
    mobility: Annotated[int, Meta(ge=0, le=99)] | None = None
    sensitivity: Stated | None = None
    rt: Stated | None = None

    @property
    def stated(self) -> dict[str, int]:
        return {name: n for name in STATED if (n := getattr(self, name)) is not None}

    @property
    def born_to_fly(self) -> bool:
        return self.type == "fighter" or (self.type == "transposer" and self.vehicle == "plane")


def respelled(text: str) -> str:
    text = fold(text)
    for written, ours in SPELLINGS.items():
        text = text.replace(written, ours)
    return text
