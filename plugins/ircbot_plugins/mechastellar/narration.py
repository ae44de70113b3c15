"""The words for events, questions and status."""

from ircbot.engine import (
    Event,
    Moved,
    Narrator,
    Question,
    Throw,
    plural,
    show_faces,
    square_name,
    whereabouts,
)
from ircbot_plugins.mechastellar import combat, rounds
from ircbot_plugins.mechastellar.sheets import figure_line, gun_line
from ircbot_plugins.mechastellar.state import Battle, Unit


def tell(event: Event) -> str:
    match event:
        case rounds.RoundBegan():
            return f"Round {event.round}. Order: {', '.join(unit.name for unit in event.order)}."
        case Moved():
            return event.sentence()
        case rounds.Aimed():
            return f"{event.unit.name} takes aim."
        case combat.Defended():
            return _defended(event)
        case combat.Rerolled():
            faces = show_faces(event.faces)
            return f"{event.unit.name} rerolls {faces}, and stops {event.saved} more."
        case combat.Outcome():
            return _outcome(event)
    raise TypeError(f"No words for {event!r}")


def ask(battle: Battle, question: Question) -> str:
    unit = battle.units[question.unit]
    if question.kind == "reroll":
        step = battle.agenda[0]
        coming = f"{plural(step.threats - step.stopped, 'hit')} of {step.attack.weapon.damage}"
        return f"{coming} to come, and {plural(unit.figures.rerolls, 'reroll')} left. Use any?"
    return f"{look(battle, unit)} {'Attack or pass?' if unit.moved else 'Orders?'}"


def look(battle: Battle, unit: Unit) -> str:
    def weapons_on(foe: Unit) -> list[str]:
        return [w.name for w in unit.weapons if not combat.obstacle(battle, unit, foe, w)]

    where = f"{unit.name} on {square_name(unit.at)}, Move {unit.figures.move}"
    return f"{where}: {battle.view(unit, weapons_on)}." if battle.foes(unit) else f"{where}."


def hint(battle: Battle, unit: Unit) -> str:
    return (
        "" if unit.moved else "Type !move toward NAME, !move away or !aim, then ; attack or ; pass."
    )


def overview(battle: Battle) -> list[str]:
    units = (
        f"{u.name} on {square_name(u.at)}, {u.hp}/{u.figures.hp} HP." for u in battle.standing()
    )
    return [f"Round {battle.round}.", *units]


def condition(battle: Battle, unit: Unit) -> list[str]:
    return [
        whereabouts(battle, unit, look),
        f"{unit.hp}/{unit.figures.hp} HP, {figure_line(unit.figures)}{', sniper' * unit.sniper}.",
        *(
            f"Melee: {weapon.name}, {weapon.damage} a hit."
            for weapon in unit.weapons
            if weapon.melee
        ),
        *map(gun_line, unit.guns),
    ]


def melee_faces(throw: Throw, dice: int) -> str:
    """`[1,7,9] rerolling [8] 3 hits`."""
    again = f" rerolling {show_faces(throw.faces[dice:])}" if throw.faces[dice:] else ""
    return f"{show_faces(throw.faces[:dice])}{again} {plural(throw.value, 'hit')}"


def _defended(event: combat.Defended) -> str:
    opening = f"#{event.mark} {event.attacker.name}'s {event.weapon.name}"
    dice = f"{event.needs}+ {show_faces(event.faces)}"
    if not event.attack:
        return f"{opening}: {event.target.name} evades on {dice}."
    hits = f"{event.attacker.figures.melee_target}+ {melee_faces(event.attack, event.dice)}"
    blocks = f"{dice} {plural(event.successes, 'block')}"
    return f"{opening}: {hits}, against {event.target.name}'s {blocks}."


def _outcome(event: combat.Outcome) -> str:
    if not event.victim:
        return "Swords lock." if event.melee and not event.hits else "No damage."
    left = f"{event.damage} damage, {event.hp} HP left"
    if event.overpowered:
        return f"{event.victim.name} is overpowered: {left}."
    return f"{plural(event.hits, 'hit')} on {event.victim.name}: {left}."


NARRATOR = Narrator[Battle, Unit](
    tell=tell, ask=ask, hint=hint, overview=overview, condition=condition
)
