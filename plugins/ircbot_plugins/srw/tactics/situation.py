"""How things stand between a unit and each foe that its autopilot weighs."""

from msgspec import Struct

from ircbot.engine import Intent, distance
from ircbot_plugins.srw.rules.state import Battle, Unit
from ircbot_plugins.srw.sheets.tables import HOUSE
from ircbot_plugins.srw.tactics.appraisal import Firepower, firepower
from ircbot_plugins.srw.tactics.style import Style

#: Among many foes, it weighs only this many of the nearest, and those that it is after.
_FOES_WEIGHED = 4
#: What an attack is worth that only uses up a Flash, beside one that could hit.
_AGAINST_FLASH = 0.7
#: As a share of the foe's full HP.
_FOR_A_KILL = 0.25


class Pairing(Struct):
    foe: Unit
    away: int
    ours: Firepower
    theirs: Firepower
    #: The worth of a point of damage to the foe, and of one from it, which may go elsewhere.
    dealt: float
    taken: float

    def useful(self, damage: float) -> float:
        """What is left over from a kill is lost, and the kill is worth more than its damage."""
        foe = self.foe
        return damage if damage < foe.hp else foe.hp + _FOR_A_KILL * foe.stats["hp"]


def pairings(battle: Battle, unit: Unit, intent: Intent, style: Style) -> list[Pairing]:
    """Its quarry comes first, and then the nearest."""
    foes = battle.nearest_foes(unit)
    if len(foes) > 1:
        foes = [
            foe
            for place, foe in enumerate(foes)
            if place < _FOES_WEIGHED or foe.id in intent.quarry
        ]
        foes.sort(key=lambda foe: foe.id not in intent.quarry)
    terrain, full, found = battle.terrain(unit), unit.stats["hp"], []
    friends = battle.allies(unit)
    # Foes gather on whoever is most hurt.
    attention = 1 / (1 + sum([(unit.hp / max(1, friend.hp)) ** 3 for friend in friends]))
    for foe in foes:
        cover = HOUSE["cover"] if battle.is_in_cover(foe) else 0
        ours = firepower(battle, unit, foe, battle.terrain(foe), style.blade, cover)
        theirs = firepower(battle, foe, unit, terrain)
        dealt = intent.weight(foe) / foe.stats["hp"]
        if len(foes) > 1:
            danger = 0.1 + 4 * theirs.in_a_turn[1] * foe.actions / full
            dealt *= (
                danger**style.menace * min(2, (foe.stats["hp"] / foe.hp) ** 0.5) * _openness(foe)
            )
        is_marked = foe.winds_up_on == unit.id and foe.big_attack_round <= battle.round + 1
        taken = (1 if is_marked else attention * foe.actions) / full
        found.append(Pairing(foe, distance(unit.at, foe.at), ours, theirs, dealt, taken))
    return found


def _openness(foe: Unit) -> float:
    """What its stance and its Seishin leave of an attack on it."""
    share = 1 / (foe.spirit("wall") or 1) * (_AGAINST_FLASH if "flash" in foe.spirits else 1)
    return share * HOUSE["defend_percent"] / 100 if foe.stance in ("evade", "defend") else share
