"""Who is the GM."""

from ircbot.engine import Refusal, find
from ircbot.store import Address
from ircbot.table.actor import Actor, Who
from ircbot.table.contents.lobby import Lobby
from ircbot.table.facts import Audience, Fact, Facts
from ircbot.table.operation import operation


@operation(looks=True)
def name_gms(actor: Actor) -> Facts:
    """Names the GM, hands over the chair, or adds or removes a co-GM."""
    actor.require_game()
    yield _gms(actor, "asker")


@operation()
def hand_over(actor: Actor, player: str) -> Facts:
    """A channel operator or an admin can replace a GM who is absent."""
    actor.require_game()
    check_may_name_a_gm(actor)
    yield make_gms(actor, [_fit_to_be_gm(actor, player), *actor.table.state.gms[1:]])


def check_may_name_a_gm(actor: Actor) -> None:
    table = actor.table
    if table.state.runs_itself:
        if not actor.is_keeper_or_admin:
            raise Refusal("This table runs itself. Only an operator or an admin can give it a GM.")
        return
    chair = table.state.gms[0]
    if not actor.caller.is_among([chair]) and not actor.is_one_of(Who.ADMIN):
        if not actor.is_one_of(Who.KEEPERS):
            raise Refusal("Only the GM, a channel operator or an admin can name a new GM.")
        is_active = table.members.is_here(chair) and chair not in table.state.away
        if is_active and not table.members.is_unproven(chair):
            raise Refusal(f"The GM, {actor.nick_of(chair)}, is here, and can hand over the chair.")


@operation(Who.GM, "choose co-GMs")
def add_gm(actor: Actor, player: str) -> Facts:
    yield make_gms(actor, [*actor.table.state.gms, _fit_to_be_gm(actor, player)])


@operation(Who.GM, "choose co-GMs")
def remove_gm(actor: Actor, nick: str) -> Facts:
    gms = actor.table.state.gms
    gone = find(nick, {actor.table.members.last_nick(one): one for one in gms[1:]}, "co-GM")
    yield make_gms(actor, [one for one in gms if one != gone])


def _fit_to_be_gm(actor: Actor, person: str) -> str:
    if actor.table.members.is_unproven(person):
        raise Refusal(
            f"{actor.nick_of(person)} cannot be a GM, since anyone on that bridge could use the "
            "name. The bot's admin can list a bridge that proves names under safe_relays."
        )
    return person


def make_gms(actor: Actor, gms: list[str]) -> Fact:
    table = actor.table
    ended = (Address(actor.channel, "prep", one) for one in table.state.gms if one not in gms)
    table.transaction.change.addresses += ended
    if table.state.runs_itself:
        table.state.lobby, table.state.away = Lobby(), table.state.away if table.fighting else {}
        for campaign in table.state.campaigns.values():
            campaign.easing = 0
    table.state.gms = list(dict.fromkeys(gms))
    if actor.fighting:
        table.fight.ask_again = True
    return _gms(actor, "table")


def _gms(actor: Actor, to: Audience) -> Fact:
    if actor.table.state.runs_itself:
        return Fact("no_gm", to)
    chair, *others = map(actor.nick_of, actor.table.state.gms)
    return Fact("gms" if others else "gm", to, chair=chair, others=others)
