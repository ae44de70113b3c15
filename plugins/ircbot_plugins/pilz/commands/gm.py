"""The GM's map and allowances."""

from ircbot.engine import (
    Arguments,
    Boost,
    Refusal,
    Setup,
    by_name,
    find_word,
    valid_name,
)
from ircbot.referee import Call, command
from ircbot_plugins.pilz.game import GAME, TYPED_MAP
from ircbot_plugins.pilz.sheets import zones
from ircbot_plugins.pilz.sheets.types import Map


@command(
    "allow UNIT SPECIALTY|MOD",
    group="GM",
    example="Lantern focus",
    sets_up=True,
    gm_only="allow that",
)
def allow(call: Call, args: Arguments) -> None:
    """Grants +1 for a Design Specialty, once a fight, or for a weapon's mod on its next attack."""
    unit = args.leading_name(by_name(call.fight_of(GAME).standing()), "unit")
    mods = [gun.gear.mod for gun in unit.guns if gun.gear.mod]
    name = find_word(args.rest(), [*by_name(unit.specialties), *mods], "specialty or mod")
    gift = "+1"
    if name in mods:
        for gun in unit.guns:
            gun.modded |= gun.gear.mod == name
    else:
        specialty = by_name(unit.specialties)[name]
        if name in unit.invoked or not by_name(unit.locations)[specialty.part].left:
            raise Refusal(f"{unit.name}'s {name} is spent for this fight.")
        unit.invoked.append(name)
        if specialty.roll == "stability":
            unit.braced, gift = True, "it shrugs off the next recoil or knockdown"
        else:
            unit.boosts.append(Boost(name, 1, specialty.roll))
    call.announce(f"{call.speaker.nick} allows {unit.name}'s {name}: {gift}.", about=[unit])


@command(
    "map [[NAME:] ZONE - ZONE - ZONE, ...]",
    group="GM",
    example="Ridge - Pit - Road, Pit - Lake",
    gm_only="set the map",
    looks="alone",
)
def map_(call: Call, args: Arguments) -> str | None:
    """Shows the Terrain Zones, or sets them for later fights as chains of connected names. With a
    name and a colon first, it stores a map for !fight A vs B at NAME."""
    if not args:
        setup = Setup("", call.sheets.shelf, call.campaign.notes)
        battle = call.fight_of(GAME) if call.fighting else GAME.stage(setup)
        return " ".join(
            f"{zone}: {', '.join(near) or 'alone'}." for zone, near in battle.zones.items()
        )
    if links := Arguments(args.split_off(":")).items():
        call.sheets.create(sheet := Map(name=valid_name(args.rest()), links=links))
        return f"{sheet.name}'s zones: {', '.join(zones.zones(links))}."
    links = args.items()
    call.announce(f"The next fight's zones: {', '.join(zones.zones(links))}.")
    call.campaign.notes[TYPED_MAP] = ",".join(links)
    return None
