"""Starting a fight, entering and leaving it, ending it, and going back."""

from functools import partial

from ircbot.engine import Refusal, Unit
from ircbot.engine.kernel import agenda, muster
from ircbot.table.actor import Actor, Who
from ircbot.table.facts import Fact, Facts
from ircbot.table.fights import amending, lifecycle
from ircbot.table.operation import operation


@operation(Who.GM, "start a fight")
def start(actor: Actor, sides: list[list[muster.Entrant]]) -> None:
    """Starts a fight between two or more sides. A number before a name fields that many copies.
    Units that nobody plays are on autopilot. PLACE is a starting range or a map, and SPOT is
    one unit's square, zone or range."""
    lifecycle.check_no_fight(actor.table)
    stage = partial(actor.table.sheets.stage, seen=actor.sheets.shelf)
    lifecycle.start(actor.table, muster.stage_for(actor.require_game(), sides, stage), sides)


@operation(Who.GM, "add units")
def add(
    actor: Actor, newcomers: list[muster.Entrant], ally: list[Unit] | None = None, place: str = ""
) -> None:
    """Brings units into the fight, on an ally's side or as a new one. They act from the next
    round. One that has left can come back."""
    placed = [one._replace(place=one.place or place) for one in newcomers]
    lifecycle.join(actor.table, placed, ally[0].side if ally else None)


@operation(Who.GM, "remove units")
def remove(actor: Actor, units: list[Unit]) -> None:
    """Takes units out of the fight."""
    for unit in units:
        actor.table.fight.play.knock_out(unit, "leaves the field")


@operation(Who.GM, "end the fight")
def end(actor: Actor, ally: list[Unit] | None = None, reason: str = "") -> Facts:
    """Stops the fight. It is a draw, unless you say whose side wins. Damage is kept."""
    agenda.finish(actor.table.fight.state, ally[0].side if ally else None)
    yield Fact("result_because" if reason else "result" if ally else "halt", reason=reason)
    actor.table.play_on()


@operation(Who.GM, "amend a fight")
def amend(actor: Actor, action: int) -> Facts:
    """What is done to the fight before it next plays on is the amendment."""
    if actor.table.opened_fight or actor.table.speech.replies:
        raise Refusal("Put !amend first in its line.")
    amending.rewind(actor.table, action)
    yield Fact("amends", action=action)
