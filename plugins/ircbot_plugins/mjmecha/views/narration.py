"""The words for each event and question."""

from functools import singledispatch

from ircbot.engine import (
    Event,
    Flourishes,
    Narrator,
    Question,
    Roll,
    data_file,
    health_in_words,
    initiative_order,
    numbered,
    players_intent,
    plural,
    sentence,
    series,
    strikes,
)
from ircbot_plugins.mjmecha.rules import events, targeting
from ircbot_plugins.mjmecha.rules.state import (
    CLOSE,
    HOLD,
    OPEN,
    Battle,
    DeclaredAttack,
    DeclaredMove,
    Unit,
)
from ircbot_plugins.mjmecha.sheets.tables import Damage, Range, Viral
from ircbot_plugins.mjmecha.views.menus import menu
from ircbot_plugins.mjmecha.views.status import condition, glance, overview, place, scans

_FLOURISHES = data_file("ircbot_plugins.mjmecha", "flourishes", Flourishes)
VIRAL_EFFECTS = {
    Viral.NO_EFFECT: "the virus is stopped",
    Viral.INTERFERENCE: "-1 to rolls that use it, through the next round",
    Viral.SHUTDOWN: "it is off through the next round",
    Viral.DAMAGE: "it loses a point after its next use",
    Viral.PERMANENT_SHUTDOWN: "it is off for the rest of the fight",
    Viral.DESTRUCTION: "it is beyond repair",
}


def ask(battle: Battle, question: Question) -> str:
    unit, step = battle.units[question.unit], battle.agenda[0]
    if question.kind in ("orders", "attack"):
        return f"{_quarry(battle, unit)}Orders?" if question.kind == "orders" else "Attack or pass?"
    if question.kind == "extra attack":
        return f"{unit.name} attacks again. With what?"
    if question.kind == "weapon":
        cut = len(targeting.shots(battle, unit)) >= len(question.options)
        return _why_choose_again(battle, unit) + (
            " Give !attack FOE WEAPON, or one of:" if cut else ""
        )
    target = battle.units[step.blow.target]
    whose = "your" if target is unit else f"{target.name}'s"
    if question.kind == "component" and target is unit:
        return f"Where do you take {'it' if question.picks == 1 else 'the hits'}?"
    if question.kind == "component":
        return "Where does it land?" if question.picks == 1 else "Where do the hits land?"
    if question.kind == "virus":
        return f"Which of {whose} systems does the virus attack?"
    section = target.machine.sections[step.section]
    return f"What in {whose} {section.name} takes {plural(question.picks, 'point')}?"


def hint(battle: Battle, unit: Unit) -> str:
    weapons = series((mount.weapon.name for mount in unit.machine.condition.mounts.values()), "or")
    foe = " FOE" if battle.foes(unit)[1:] else ""
    if battle.phase != "movement":
        return f"Type !attack{foe} WEAPON ({unit.name} has {weapons}) or !pass."
    return f"Type !close{foe}, !open{foe} or !hold, then ; attack WEAPON ({unit.name}: {weapons})."


def setting(battle: Battle) -> str:
    units = battle.standing()
    return f"{Range(battle.range(*units)).label} range" if len(units) == 2 else ""


def brief(event: Event) -> str:
    match event:
        case events.RangeSettled():
            return f"{_movement(event)}."
        case events.Attacked():
            return f"{event.attack.who} {'hits' if event.hit else 'misses'} {event.evasion.who}."
        case events.DamageRolled():
            return ""
        case events.Harmed():
            return _whose_harm(event)
        case events.Infected():
            return f"Virus in {event.target.name}'s {event.part}: {event.band.value}."
    return narrate(event)


@singledispatch
def narrate(event: Event) -> str:
    raise TypeError(f"No words for {event!r}")


@narrate.register
def _initiative(event: events.InitiativeRolled) -> str:
    return f"Initiative: {initiative_order(event.initiative, _total)}."


@narrate.register
def _revealed(event: events.Revealed) -> str:
    by_plan: dict[str, list[str]] = {}
    for unit, move, attack in event.orders:
        plan = [_move_plan(event.battle, move), _attack_plan(event.battle, unit, attack)]
        by_plan.setdefault(" and ".join(filter(None, plan)), []).append(unit.name)
    return " ".join(f"{series(numbered(names))} will {plan}." for plan, names in by_plan.items())


@narrate.register
def _stance(event: events.TookStance) -> str:
    name, stance = event.unit.name, f"parry {event.parry}, turn {event.turn}"
    if event.next_round:
        return f"It is too late for this round: {name}'s stance will be {stance} from the next."
    return f"{name}'s stance is now {stance}."


@narrate.register
def _destiny(event: events.SpentDestiny) -> str:
    left = "" if event.unit.is_secret else f" ({event.left} left)"
    return f"{event.unit.name} calls on Destiny{left}."


@narrate.register
def _range(event: events.RangeSettled) -> str:
    return f"{_movement(event)} ({_versus(*event.rolls)})." if event.rolls else brief(event)


def _movement(event: events.RangeSettled) -> str:
    mover, foe = event.mover.name, event.foe.name
    leaving = event.range > Range.DISENGAGING
    to = "past Disengaging" if leaving else f"to {Range(event.range).label}"
    verb = "close" if event.direction == CLOSE else "open"
    if not event.rolls:
        return f"{mover} and {foe} both {verb} {to}"
    if event.direction != HOLD:
        against = "" if event.duel else f" {'on' if event.direction == CLOSE else 'from'} {foe}"
        return f"{mover} {verb}s {to}{against}"
    first, second = (max(roll.total, -1) for roll in event.rolls)
    if first == second:
        return f"{mover} and {foe} stay at {Range(event.range).label}"
    return f"{mover} holds {foe} at {Range(event.range).label}"


@narrate.register
def _unfired(event: events.Unfired) -> str:
    if event.weapon:
        return f"{event.unit.name}'s {event.weapon} goes unfired."
    return f"{event.unit.name} has no foe in reach."


@narrate.register
def _picked_up(event: events.PickedUp) -> str:
    unit = event.unit
    weapon, let_go = ("weapon" if unit.hides(one) else one for one in (event.weapon, event.let_go))
    if not event.done:
        return f"{unit.name} can no longer pick up the {weapon}."
    swap = f", and lets the {let_go} fall" if event.let_go else ""
    return f"{unit.name} picks up the {weapon}{swap}."


@narrate.register
def _attacked(event: events.Attacked) -> str:
    attack, evasion = event.attack, event.evasion
    outcome = "hits" if event.hit else "misses"
    text = f"#{attack.action} {strikes(attack.who, event.weapon, outcome, evasion.who)}"
    text += f", {_versus(attack, evasion)}"
    if event.allocation and event.placed_by:
        joint = "but" if event.placed_by is event.target else "and"
        text += f", {joint} {event.placed_by.name} picks where ({_versus(*event.allocation)})"
    return f"{text}, ready to riposte." if event.opens_riposte else f"{text}."


@narrate.register
def _damage(event: events.DamageRolled) -> str:
    band, total, section = event.band, event.roll.total, event.section.name
    if band is Damage.NO_EFFECT:
        return f"{band.value} on the {section} ({total})."
    times = f" x{event.times}" if event.times > 1 else ""
    what = f"{band.value} of" if band is Damage.DESTRUCTION else f"{band.value} damage{times} to"
    is_critical = band in (Damage.CRITICAL, Damage.DESTRUCTION)
    flourish = _FLOURISHES.critical(total + event.target.id) if is_critical else ""
    return f"{what} the {section} ({total}). {flourish}".strip()


@narrate.register
def _harmed(event: events.Harmed) -> str:
    """It follows the damage roll, which has said where."""
    if event.destroyed or event.sabotage:
        return _whose_harm(event)
    losses = "; ".join(_losses(event))
    return " ".join(filter(None, (losses and sentence(losses), _new_look(event))))


def _whose_harm(event: events.Harmed) -> str:
    """It can stand alone."""
    cause, section = (
        "The virus bites. " * event.sabotage,
        f"{event.target.name}'s {event.section.name}",
    )
    losses = "; ".join(_losses(event))
    verb = "are" if event.section.name.endswith("s") else "is"
    harm = f"{section} {verb} destroyed." if event.destroyed else losses and f"{section}: {losses}."
    return " ".join(filter(None, (cause + harm, _new_look(event)))).strip()


def _losses(event: events.Harmed) -> list[str]:
    """Of a secret unit, only what stops working."""
    name, is_secret = event.target.public_name, event.target.is_secret
    parts = ((part, left) for part, left in event.parts if not (left and is_secret))
    losses = [f"{name(part)} {f'down to {left}' if left else 'destroyed'}" for part, left in parts]
    losses += (f"the {name(part)} falls" for part in event.dropped)
    losses += ["it is disabled"] if event.disabled else []
    return losses if event.armour is None or is_secret else [*losses, f"armour {event.armour}"]


def _new_look(event: events.Harmed) -> str:
    before, after = map(health_in_words, event.health or (1, 1))
    return "" if before == after else f"{event.target.name} is {after}."


@narrate.register
def _infected(event: events.Infected) -> str:
    roll, band = event.roll, event.band
    effect = "" if band is Viral.DESTRUCTION else f", {VIRAL_EFFECTS[band]}"
    if event.rounds == 1:
        effect = effect.replace("the next round", "this round")
    return f"Virus in {event.target.name}'s {event.part}: {band.value} ({roll.total}){effect}."


def _quarry(battle: Battle, unit: Unit) -> str:
    """Where the foe is that the players must stop, if there are others that they need not."""
    foes, wanted = battle.foes(unit), players_intent(battle, unit).quarry
    sought = [foe for foe in foes if foe.id in wanted]
    if not sought or sought == foes:
        return ""
    foe = min(sought, key=lambda one: battle.range(unit, one))
    return f"The goal is {foe.name}, at {Range(battle.range(unit, foe)).label} from {unit.name}. "


def _total(roll: Roll) -> str:
    return f"{roll.total} (critical failure)" if roll.total < 0 else str(roll.total)


def _versus(first: Roll, second: Roll) -> str:
    failed = series(roll.who for roll in (first, second) if roll.total < 0)
    return f"{first.total} v {second.total}" + (
        f", a critical failure by {failed}" if failed else ""
    )


def _move_plan(battle: Battle, move: DeclaredMove | None) -> str:
    if move is None or move.direction == HOLD:
        return "hold" if move else ""
    verb, joint = ("open", "from") if move.direction == OPEN else ("close", "on")
    if battle.is_duel or move.target is None:
        return verb
    return f"{verb} {joint} {battle.units[move.target].name}"


def _attack_plan(battle: Battle, unit: Unit, attack: DeclaredAttack | None) -> str:
    if attack and attack.picks_up is not None:
        return f"pick up the {unit.public_name(unit.machine.locate(attack.picks_up)[1])}"
    if attack and attack.spots is not None:
        return f"spot {battle.units[attack.spots].name}"
    if attack is None or attack.passes:
        return "pass" if attack else ""
    words = ["attack"]
    if attack.target is not None and not battle.is_duel:
        words.append(battle.units[attack.target].name)
    weapon = "" if attack.weapon is None else unit.machine.locate(attack.weapon)[1].name
    if weapon and not unit.hides(weapon):
        words.append(f"with the {weapon}")
    manoeuvres = [f"{name} {n}" for name, n in (("aim", attack.aim), ("call", attack.call)) if n]
    return " ".join(words) + (f" ({', '.join(manoeuvres)})" if manoeuvres else "")


def _why_choose_again(battle: Battle, unit: Unit) -> str:
    attack = unit.attack
    if attack is None or targeting.meant(battle, unit, attack):
        return "Which attack?"
    weapon = "attack" if attack.weapon is None else unit.machine.locate(attack.weapon)[1].name
    foes = battle.foes(unit)
    where = f" at {Range(battle.range(unit, foes[0])).label}" if len(foes) == 1 else ""
    return f"Your {weapon} cannot reach{where}. What instead?"


NARRATOR = Narrator[Battle, Unit](
    narrate=narrate,
    brief=brief,
    flourishes=_FLOURISHES,
    setting=setting,
    ask=ask,
    menu=menu,
    hint=hint,
    overview=overview,
    condition=condition,
    glance=glance,
    scans=scans,
    place=place,
)
