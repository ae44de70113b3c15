"""Named numbers, kept for the table or for a unit."""

from ircbot.engine import Refusal
from ircbot.table.actor import Actor, Who
from ircbot.table.contents.things import Counter
from ircbot.table.facts import Fact, Facts
from ircbot.table.operation import operation

MAX_COUNTERS, MAX_COUNT = 40, 1_000_000


def counters_of(actor: Actor) -> list[Counter]:
    """A fighter's go by its name of today."""
    counters = sorted(actor.things(Counter), key=lambda one: one.id)
    for counter in counters:
        sheet = counter.fighter and actor.table.sheets.with_fighter_id(counter.fighter)
        counter.unit = sheet.name if sheet else counter.unit
    return counters


@operation()
def count(actor: Actor, counter: Counter, by: int, to: int | None, most: int | None) -> Facts:
    _check_right_to(actor, counter)
    counters = counters_of(actor)
    is_new, was = not any(one.id == counter.id for one in counters), counter.value
    counter.most = most or counter.most
    low, high = (0, counter.most) if counter.most else (-MAX_COUNT, MAX_COUNT)
    counter.value = min(high, max(low, was + by if to is None else to))
    if is_new and len(counters) >= MAX_COUNTERS:
        raise Refusal(f"A table has at most {MAX_COUNTERS} counters. See !count NAME delete.")
    (actor.create if is_new else actor.table.transaction.put)(counter)
    full = ", which is full" if counter.value == counter.most else ""
    yield Fact("counts_anew" if is_new else "counts", counter=counter, full=full, was=was)
    if is_new and counter.secret:
        yield Fact("secret_until_revealed", "actor", name=counter.label)


@operation()
def delete_counter(actor: Actor, counter: Counter) -> Facts:
    _check_right_to(actor, counter)
    actor.table.transaction.remove(counter)
    yield Fact("counter_deleted", counter=counter)


def _check_right_to(actor: Actor, counter: Counter) -> None:
    """With no game, they are anyone's."""
    if actor.table.state.game:
        actor.require(Who.PLAYERS, "count")
        is_anothers = counter.unit and actor.campaign.seat(counter.unit).person != actor.me
        if counter.is_gms or is_anothers:
            actor.require_gm("change that counter")
