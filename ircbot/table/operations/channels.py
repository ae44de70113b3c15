"""The channels that the bot is in, and those that look at a table."""

from ircbot.engine import Misuse, Refusal
from ircbot.table.actor import Actor, Who
from ircbot.table.contents.things import Link
from ircbot.table.facts import Fact, Facts
from ircbot.table.operation import operation
from ircbot.text import channel_name

MAX_LINKS = 3


@operation(Who.ADMIN, "have me join a channel. To take a seat, type just !join")
def join(actor: Actor, room: str, key: str = "") -> Facts:
    """An admin has me join a channel, now and after every restart. Send a key in private."""
    actor.table.transaction.change.channels[room] = key
    yield Fact("joining", "asker", channel=room)


@operation(
    Who.ADMIN, "have me leave. To give up a seat: !leave. For a machine's parts: !parts NAME"
)
def part(actor: Actor, channel: str = "") -> Facts:
    """Has me leave a channel and stay out. Its table is kept."""
    if not (channel := channel or actor.channel):
        raise Misuse("Name the channel.")
    actor.table.transaction.change.channels[channel] = None
    yield Fact("parting", "aside", channel=channel)


@operation(looks=True)
def list_links(actor: Actor) -> Facts:
    """Lets a side channel look at this table, with !status, !sheet, !log and the like. You and the
    bot must both be in it, and it must have no game of its own."""
    actor.require_game()
    yield Fact("links", "asker", channels=_sides(actor) or "no channel")


@operation(Who.GM, "link a channel")
def link(actor: Actor, channel: str, off: bool = False) -> Facts:
    side, own, services = channel_name(channel), _sides(actor), actor.table.services
    if off:
        if side not in own:
            raise Refusal(f"{side} is not linked to this table.")
        actor.table.transaction.remove(Link(id=side))
    elif side not in services.network.channels_of(actor.speaker.nick):
        raise Refusal(f"We are not both in {side}. An admin can have me !join it.")
    elif services.glances.at(side).game:
        raise Refusal(f"{side} has a table of its own.")
    elif side in own or services.glances.table_linked_to(side) not in ("", actor.channel):
        raise Refusal(f"{side} is linked {'already' if side in own else 'to another table'}.")
    elif len(own) >= MAX_LINKS:
        raise Refusal(f"A table has at most {MAX_LINKS} side channels.")
    else:
        actor.table.transaction.put(Link(id=side))
    yield Fact("unlinked" if off else "linked", channel=side)


def _sides(actor: Actor) -> list[str]:
    """A link has no force while its channel has a game."""
    at = actor.table.services.glances.at
    return [one.id for one in actor.things(Link) if not at(one.id).game]
