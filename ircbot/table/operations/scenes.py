"""Group checks, NPCs, and speech for them and for the scene."""

from collections.abc import Mapping

from ircbot.engine import Refusal, exact, read_fields
from ircbot.engine.kernel.checks import Npc
from ircbot.table.actor import Actor, Who
from ircbot.table.characters import Character, Opponent, Opposition, Stats, checks_of, named
from ircbot.table.facts import Fact, Facts
from ircbot.table.log.speech import in_character
from ircbot.table.operation import operation
from ircbot.table.operations.sheets import described


@operation(Who.GM, "ask for checks")
def ask(actor: Actor, group: list[Character], stats: Stats, against: Opposition) -> Facts:
    return _ask(actor, group, stats, against, secret=False)


@operation(Who.GM, "ask for checks", private=True)
def ask_in_secret(actor: Actor, group: list[Character], stats: Stats, against: Opposition) -> Facts:
    return _ask(actor, group, stats, against, secret=True)


def _ask(
    actor: Actor, group: list[Character], stats: Stats, against: Opposition, secret: bool
) -> Facts:
    checks, revision = checks_of(actor), actor.table.transaction.revision
    involved = [one.who for one in group]
    involved += [against.character.who] if isinstance(against, Opponent) else []
    actor.speak_only_of(*involved if actor.private else ())  # Or the channel saw them named.
    secret |= bool(actor.discretion.secrets)
    rolls = [one.roll(actor, stats, uses_up_modifiers=not secret) for one in group]
    if isinstance(against, Opponent):
        foe = against.character.roll(actor, against.stats, uses_up_modifiers=not secret)
        kind, wins = "asks_against", ((one, checks.beats(one.total, foe.total)) for one in rolls)
        results = [Fact("contest", roll=one, foe=foe, success=won) for one, won in wins]
        rolls.append(foe)
    elif against is not None:
        kind = "asks_to_reach"
        results = [Fact("attempt", roll=one, success=one.total >= against) for one in rolls]
    else:
        kind = "asks"
        results = [Fact("total", roll=one, remark=checks.remark(one.total)) for one in rolls]
    (revision.secret_rolls if secret else revision.rolls).extend(rolls)
    actor.table.transaction.is_a_step = True
    asked = Fact(kind, stats=named(stats), against=against, results=results)
    yield Fact("in_secret", "actor", fact=asked) if secret else asked


@operation(Who.GM, "make an NPC")
def make_npc(actor: Actor, name: str, figures: Mapping[str, str]) -> Facts:
    sheets = actor.sheets
    checks_of(actor)
    if exact(name, sheets.fighters()):
        raise Refusal(f"{name} is on the !roster, and can make checks already.")
    old = sheets.shelf.get(Npc, name) or Npc(name=name)
    fields = {"name": name, "figures": {**old.figures, **figures}, "notes": old.notes}
    sheets.create(made := read_fields(fields, Npc))
    yield described(actor, made)
    if sheets.is_secret(made):
        yield Fact("secret_npc", npc=made)


@operation(Who.GM, "speak for an NPC")
def say(actor: Actor, name: str, text: str) -> None:
    """Speaks in the channel as a character, who needs no sheet. Send it in private."""
    _speak(actor, name, text)


@operation(Who.GM, "set the scene")
def set_scene(actor: Actor, text: str) -> None:
    """Describes the scene in the channel. Send it in private."""
    _speak(actor, "", text)


def _speak(actor: Actor, speaker: str, words: str) -> None:
    actor.table.speech.say(*in_character(speaker, words))
    actor.table.transaction.is_a_step = True
