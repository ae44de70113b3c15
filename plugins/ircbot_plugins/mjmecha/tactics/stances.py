"""How the autopilot meets a round's attacks. The rules show it those that slower foes declare."""

from functools import lru_cache

from ircbot_plugins.mjmecha.rules import modifiers, targeting
from ircbot_plugins.mjmecha.rules.state import Battle, Unit
from ircbot_plugins.mjmecha.sheets.machine import Mount
from ircbot_plugins.mjmecha.sheets.tables import TABLES
from ircbot_plugins.mjmecha.tactics import appraisal
from ircbot_plugins.mjmecha.tactics.appraisal import Matchup
from ircbot_plugins.mjmecha.tactics.style import Style

#: A turn and a parry.
Stance = tuple[int, int]
#: An attack that has been declared, with its price, its aim and its call.
_Declared = tuple[Matchup, int, int, int]

#: The share of an attack's worth that is left for each point off its roll.
_LEFT_FOR_A_POINT = 0.86
_TURNS, _PARRIES = (2, 4), (TABLES.house.riposte["parry"], 6)
_MOST_FOES = 4


def usual(battle: Battle, unit: Unit, style: Style) -> Stance:
    """The turn that Hard to Kill all but pays for. Any more, a foe who sees it can aim past."""
    offset = unit.pilot.aptitudes.get("hard to kill", 0)
    if offset < 2 or "turn" in style.shuns:
        return 0, 0
    turn = min((offset + 1) // TABLES.penalty.turn, TABLES.house.steady_turn)
    evasion = appraisal.rating(battle, unit).evasion
    return (turn if modifiers.stance_price(unit, turn, 0) <= evasion else 0), 0


def best(battle: Battle, unit: Unit, own_worth: float, style: Style) -> tuple[Stance, float]:
    """With the harm that is then still to be expected. `own_worth` is that of its own attack."""
    declared: list[_Declared] = []
    undeclared: list[Matchup] = []
    for foe in battle.foes(unit):
        if foe.place < unit.place:
            if likely := _likely_weapon(battle, foe, unit):
                undeclared.append(appraisal.matchup(battle, foe, unit, likely, style))
        elif (order := foe.attack) and order.target == unit.id:
            for _, mount in targeting.meant(battle, foe, order)[:1]:
                aim, call = (order.aim, order.call) if mount.weapon.physical else (0, 0)
                case = appraisal.matchup(battle, foe, unit, mount, style)
                declared.append((case, modifiers.aim_price(foe, aim, call), aim, call))
    base = usual(battle, unit, style)
    if not declared:
        return base, sum([appraisal.best_plan(case).worth for case in undeclared])
    offset, evasion = (
        unit.pilot.aptitudes.get("hard to kill", 0),
        appraisal.rating(battle, unit).evasion,
    )
    harms = _harms(
        tuple(declared[:_MOST_FOES]), tuple(undeclared[:_MOST_FOES]), base, offset, evasion, style
    )
    costs = {
        stance: harm
        + own_worth * (1 - _LEFT_FOR_A_POINT ** modifiers.unsteadiness(stance[0]))
        - own_worth * style.riposte * riposte
        for stance, (harm, riposte) in harms.items()
    }
    chosen, now = min(costs, key=costs.__getitem__), (unit.turn, unit.parry)
    kept = now if now in costs else base
    chosen = chosen if costs[kept] - costs[chosen] > harms[kept][0] * style.stance_gain else kept
    return chosen, harms[chosen][0]


@lru_cache(maxsize=1024)
def _harms(
    declared: tuple[_Declared, ...],
    undeclared: tuple[Matchup, ...],
    base: Stance,
    offset: int,
    evasion: int,
    style: Style,
) -> dict[Stance, tuple[float, float]]:
    """For each stance, the harm to be expected and the chance of a riposte."""
    stances = [base]
    if "turn" not in style.shuns:
        stances += [(base[0] + more, 0) for more in _TURNS]
    if "parry" not in style.shuns:
        stances += [(base[0], parry) for parry in _PARRIES]
    harms = {}
    for turn, parry in stances:
        price = modifiers.price(TABLES.penalty.turn, offset, turn, parry)
        if price <= evasion or (turn, parry) == base:
            harm = riposte = 0.0
            for case, cost, aim, call in declared:
                met = appraisal.against(case, price, turn, parry)
                harm += appraisal.worth(met, cost, aim, call)
                if parry:
                    riposte = max(riposte, appraisal.chance_to_deflect(met, cost, call))
            for case in undeclared:
                harm += appraisal.best_plan(appraisal.against(case, price, turn, parry)).worth
            harms[turn, parry] = harm, riposte
    return harms


def _likely_weapon(battle: Battle, foe: Unit, unit: Unit) -> Mount | None:
    """The one that it used last, or else the first that reaches."""
    mounts, away = foe.machine.condition.mounts, battle.range(foe, unit)
    if (last := mounts.get(foe.last_weapon or 0)) and away in last.brackets:
        return last
    return next((mount for mount in mounts.values() if away in mount.brackets), None)
