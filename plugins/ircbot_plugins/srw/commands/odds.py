"""`!odds` with no sheet."""

from ircbot.engine import Arguments, chance_of, outcomes, percent
from ircbot.referee import Call
from ircbot_plugins.srw.commands import rolls
from ircbot_plugins.srw.rules import attacks
from ircbot_plugins.srw.sheets.weapons import damage_dealt


def to_hit(call: Call, args: Arguments) -> str:
    bonus, defence = args.versus("the attack bonus", "the defence", -999, 999)
    faces = outcomes(lambda dice: dice.plain(20).value)
    chance = chance_of(faces, lambda face: attacks.connects(face, face + bonus - defence))
    return f"d20{bonus:+} against defence {defence}: {percent(chance)} to hit"


def damage(call: Call, args: Arguments) -> str:
    hit = rolls.read_damage(args)[:-1]
    plain, critical = (damage_dealt(*hit, critical) for critical in (False, True))
    return f"Damage takes no roll: {percent(1)} of hits deal {plain}, or as a critical {critical}"
