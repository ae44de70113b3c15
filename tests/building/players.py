"""A player's first sheet in each game, and things to buy for it."""

from typing import NamedTuple

from ircbot.sheets.library import shelve
from tests.support.table import GAMES


class Player(NamedTuple):
    #: Lines that make Ash, ready to fight and with something left.
    start: str
    #: Follows `!refit`, or the game's word for it, and is far too dear.
    verb: str
    dear: str
    #: Once that is bought: a change that costs more, and one that costs no more.
    further: str
    sideways: str


PLAYERS = {
    "mjmecha": Player(
        "new Ash: Classic, Nuclear, Remade, Advanced, Civilian, Master Duelist; "
        "build Spark: Medium core, Standard arm, Standard arm, Standard legs, Rifle",
        "refit", "+Siege cannon Mk 4, +Gun drones, +Energy shield", "refit +Sword", "refit -Rifle, +Sword",
    ),
    "mechastellar": Player("new Ash: 4, light, beam rifle", "refit", "hp 99999", "refit ace", "refit hp 9000, ace"),
    "pilz": Player(
        "new Ash: humanoid; mount gun in torso: railgun 3, shaped 3",
        "edit", "gear axe type melee, gear axe part legs, gear axe level 3, power 8", "mount saw in legs: melee 1", "mount axe in legs: flak 3",
    ),
    "srw": Player(
        "new Ash: real; weapon gun: firearm, beam, damage 20",
        "upgrade", "hp 9", "upgrade en", "upgrade hp -1, en",
    ),
}  # fmt: skip


def stored(table, name="Ash"):
    """The table's game, that fighter and the shelf."""
    game = GAMES[table.state.game]
    shelf = shelve(game, table.store.sheets(), "#mecha", table.state.campaign.rules)
    return game, shelf.get(game.fighter.type, name), shelf


def budget_of(table, points, name="Ash"):
    game, fighter, shelf = stored(table, name)
    return next(one for one in game.fighter.budgets(fighter, shelf) if one.name == points)
