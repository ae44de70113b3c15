"""The GM's terrain."""

from ircbot.engine import (
    Arguments,
    find_word,
    series,
)
from ircbot.referee import Call, command
from ircbot_plugins.mjmecha.game import GAME
from ircbot_plugins.mjmecha.sheets.tables import TERRAINS


@command(
    "terrain [flat|megastructure|empty|icy|none]",
    group="GM",
    example="icy",
    sets_up=True,
    gm_only="set the terrain",
    looks="alone",
)
def terrain(call: Call, args: Arguments) -> str | None:
    """Shows or sets the terrain, for this fight and the next. A pilot whose habitat matches gets
    +1 on open-ended rolls."""
    notes = call.campaign.notes
    if not args:
        return f"Terrain: {notes.get('terrain', 'none')}. It can be {series(TERRAINS, 'or')}."
    notes["terrain"] = find_word(args.rest(), TERRAINS, "terrain")
    if call.fighting:
        (battle := call.fight_of(GAME)).terrain = notes["terrain"]
        for unit in battle.units:
            unit.machine.changed()
    call.announce(f"{call.speaker.nick} sets the terrain: {notes['terrain']}.")
    return None
