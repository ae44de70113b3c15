"""The addresses of pages. Each is told in an aside, so that none can end up in a log."""

from typing import Literal

from ircbot.engine import Refusal, whole_number
from ircbot.store import Address
from ircbot.table.actor import Actor, Who
from ircbot.table.facts import Fact, Facts
from ircbot.table.operation import operation
from ircbot.table.operations.journal import latest_session
from ircbot.table.services import new_token

#: For a page that can change the table.
MINUTES = 30


@operation()
def open_board(actor: Actor, new: bool = False) -> None:
    """Gives the address of a page that follows the fight. The GM's first !board opens it; "new"
    revokes the address and gives another, and "off" only revokes it. Undo does not touch it."""
    actor.require_game()
    if new or not _token(actor, "board"):
        is_anyones = actor.table.state.runs_itself and not _token(actor, "board")
        actor.require(Who.PLAYERS if is_anyones else Who.GM, "open or close the board")
        _give(actor, Address(actor.channel, "board", "", new_token()))
    words = actor.table.services.words_for(Fact("board", url=_url(actor, "board")), "")
    actor.table.speech.aside(actor.speaker.nick if actor.private else actor.channel, words)


@operation(Who.GM, "open or close the board")
def close_board(actor: Actor) -> Facts:
    check_board_is_open(actor)
    _give(actor, Address(actor.channel, "board"))
    yield Fact("board_closed")


def check_board_is_open(actor: Actor) -> None:
    if not _token(actor, "board"):
        raise Refusal("The board is off already.")


@operation(Who.GM, "open the prep page")
def prep(actor: Actor, off: bool = False) -> Facts:
    """Gives you, in private, the address of a page for loading sheets and missions, and for
    downloading the campaign and its logs. It lasts half an hour, and ends any earlier one."""
    if not actor.table.services.offers_prep:
        raise Refusal("This bot's admin has switched the prep page off. See !help make.")
    url = _give_for_a_while(actor, "prep", off)
    yield Fact("prep_closed" if off else "prep", "aside", minutes=MINUTES, url=url)


@operation()
def hangar(actor: Actor, off: bool = False) -> Facts:
    """Gives you, in private, the address of a page for building your own pilot and machine by tap.
    It lasts half an hour, and ends any earlier one."""
    game = actor.require_game()
    if not game.workshop.edits:
        raise Refusal(f"{game.title} has no hangar.")
    if not actor.table.services.offers_prep:
        raise Refusal("This bot's admin has switched the hangar off. Build with !shop.")
    if actor.speaker.is_relayed:
        raise Refusal("The address is private, and a bridge is not. Build with !shop.")
    url = _give_for_a_while(actor, "hangar", off)
    yield Fact("hangar_closed" if off else "hangar", "aside", minutes=MINUTES, url=url)


@operation(Who.GM, "share a session's log")
def share_log(actor: Actor, session: int = 0, off: bool = False) -> Facts:
    """With "log" the GM gets its address."""
    if not (last := latest_session(actor)):
        raise Refusal("There has been no session here. Start one with !session start TITLE.")
    number = str(whole_number(str(session or last.id), "the session", 1, last.number))
    token = "" if off else _token(actor, "log", number) or new_token()
    _give(actor, Address(actor.channel, "log", number, token))
    yield Fact(
        "log_closed" if off else "log", "aside", number=number, url=_url(actor, "log", number)
    )


def _give_for_a_while(actor: Actor, page: Literal["prep", "hangar"], off: bool) -> str:
    expires = actor.table.services.wall_time() + 60 * MINUTES
    _give(actor, Address(actor.channel, page, actor.me, "" if off else new_token(), expires))
    return _url(actor, page, actor.me)


def _give(actor: Actor, address: Address) -> None:
    actor.table.transaction.change.addresses.append(address)


def _token(actor: Actor, page: str, subject: str = "") -> str:
    key, given = (actor.channel, page, subject), actor.table.transaction.change.addresses
    stored = actor.table.services.store.token(*key)
    return next((one.token for one in reversed(given) if one[:3] == key), stored)


def _url(actor: Actor, page: str, subject: str = "") -> str:
    return f"{actor.table.services.web_url}/{page}/{_token(actor, page, subject)}"
