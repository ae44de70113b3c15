"""Hiding and revealing, the GM's notes on a sheet, and scanning a secret foe."""

from msgspec.structs import replace

from ircbot.engine import Refusal, Sheet, Unit, as_called, by_name, find, which
from ircbot.engine.kernel.mission_rules import waiting_units
from ircbot.engine.sheets.fields import MAX_TEXT
from ircbot.table import characters
from ircbot.table.actor import Actor, Who
from ircbot.table.contents.things import Thing
from ircbot.table.facts import Fact, Facts
from ircbot.table.operation import operation


@operation(Who.KEEPERS, "hide anything", private=True)
def hide(actor: Actor, thing: Sheet | Thing) -> Facts:
    """Makes a sheet, a random table or a counter secret: to players it does not exist, and in a
    fight they get none of its figures. What a GM makes in private is secret from the start."""
    if thing.secret:
        raise Refusal(f"{thing.name} is secret already.")
    if isinstance(thing, Thing):
        actor.table.transaction.put(thing := replace(thing, secret=True, owner=actor.me))
        yield Fact("hidden", sheets=[thing])
        return
    actor.require_gm("hide a sheet")
    sheets = actor.table.sheets
    was_secret = sheets.secrets.has
    sheets.write(sheet := replace(thing, secret=True))
    hidden = (one for one in actor.sheets.shelf.all(Sheet) if sheets.secrets.has(one))
    named = {sheet.name: sheet} | by_name(one for one in hidden if not was_secret(one))
    yield Fact("hidden", sheets=list(named.values()))
    if units := units_that_change(actor):
        yield Fact("figures_hidden", units=units)


@operation(Who.KEEPERS, "reveal anything", private=True)
def reveal(actor: Actor, thing: Sheet | Thing) -> Facts:
    """Lets players see a secret. A sheet's machine goes with it, and your notes stay yours."""
    if not actor.table.secrets_among([thing]):
        raise Refusal(f"{thing.name} is no secret.")
    if isinstance(thing, Thing):
        actor.table.transaction.put(thing := replace(thing, secret=False))
    else:
        actor.require_gm("reveal a sheet")
        actor.table.sheets.reveal(thing)
    actor.speak_only_of(thing)
    if actor.discretion.secrets:
        raise Refusal(f"{thing.name} is secret because its pilot is. Reveal the pilot.")
    kind = "revealed" if isinstance(thing, Sheet) else "thing_revealed"
    yield Fact(kind, thing=thing, units=units_that_change(actor))


@operation(Who.GM, "keep notes on a sheet", looks=True, private=True)
def read_gm_notes(actor: Actor, sheet: Sheet) -> Facts:
    """Shows or replaces the notes on a sheet that only a GM ever sees. Send it in private."""
    yield Fact("gm_notes" if sheet.gm_notes else "no_gm_notes", "aside", sheet=sheet)


@operation(Who.GM, "keep notes on a sheet", private=True)
def write_gm_notes(actor: Actor, sheet: Sheet, text: str = "") -> Facts:
    if len(text) > MAX_TEXT:
        raise Refusal(f"Notes on a sheet have at most {MAX_TEXT} characters.")
    actor.table.sheets.write(replace(sheet, gm_notes=text))
    yield Fact("gm_notes_stored", "actor", sheet=sheet)


@operation()
def scan(actor: Actor, foe: str = "") -> Facts:
    """Rolls to learn some of a secret unit's figures, and tells the table. It is free, once a
    round, and each success tells more (house)."""
    live, checks = actor.table.fight, characters.checks_of(actor)
    fight = live.state
    if not (own := live.acting or actor.acting.own()):
        raise Refusal("You have no unit in this fight to scan with.")
    unit = own[0]
    secret = [other for other in fight.standing() if other.is_secret and other is not unit]
    if foe:
        target = find(foe, as_called(foe, [*secret, *fight.standing()]), "unit")
    elif len(secret) == 1:
        target = secret[0]
    else:
        raise Refusal(which("foe", by_name(secret)) if secret else "No foe here has a secret.")
    if not target.is_secret:
        raise Refusal(f"{target.name} has nothing to hide. See !status {target.name}")
    findings = live.game.narrator.scans(fight, target)
    if target.times_scanned >= len(findings):
        raise Refusal(f"Scans have found all that they can. See !status {target.name}")
    if unit.scanned_in_round == fight.round:
        raise Refusal(f"{unit.name} can scan once a round.")
    (stat, goal), scanner = checks.scan, characters.character(actor, unit)
    actor.speak_only_of(unit, target)
    roll = scanner.roll(actor, {stat: 1}, uses_up_modifiers=True)
    actor.table.transaction.revision.rolls.append(roll)
    unit.scanned_in_round, success = fight.round, roll.total >= goal
    found = findings[target.times_scanned] if success else ""
    target.times_scanned += success
    yield Fact("scans", unit=unit, foe=target, goal=goal, roll=roll, success=success, found=found)


def units_that_change(actor: Actor) -> list[Unit]:
    """Brings the units in the fight in line with their sheets."""
    if not actor.fighting:
        return []
    fight = actor.table.fight.state
    before = [unit.is_secret for unit in fight.units]
    actor.table.sheets.mark_secret([*fight.units, *waiting_units(fight)])
    return [unit for unit, was in zip(fight.units, before, strict=True) if unit.is_secret != was]
