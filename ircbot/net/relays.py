"""Tells who is speaking, when a bridge carries their line from another network."""

import re
from collections.abc import Sequence

from ircbot.net.roster import Roster
from ircbot.net.wire import Message
from ircbot.table.people.network import ACTION, Speaker, is_named_by, relayed_address
from ircbot.text import printable

_QUOTED = re.compile(r"(?:\[([^][]{1,30})\]\s*)?<([^<>]{1,100})>\s(.*)", re.DOTALL)
_MOST_LETTERS = 32


class Relays:
    def __init__(self, masks: Sequence[str], roster: Roster) -> None:
        self._masks, self._roster = masks, roster

    def is_relay(self, sender: Speaker, message: Message) -> bool:
        return self._is_relaymsg(message) or bool(self._masks and self._mask_of(sender))

    def unwrapped(self, sender: Speaker, message: Message) -> tuple[Speaker, str] | None:
        """Whose line it is, and its text. None for a line of the relay's own."""
        text = message.params[1]
        if self._is_relaymsg(message):
            name, _, network = message.nick.rpartition("/")
            return _speaker(name or network, network if name else "", self._relayer(message)), text
        action = ACTION if text.startswith(ACTION) else ""
        if not (quoted := _QUOTED.fullmatch(printable(text.removeprefix(action)).strip())):
            return None
        network, name, words = quoted.groups("")
        return _speaker(name, network, self._mask_of(sender), sender.nick), action + words

    def _mask_of(self, sender: Speaker) -> str:
        named = (mask for mask in self._masks if is_named_by(sender, mask, self._roster.fold))
        return next(named, "")

    def _is_relaymsg(self, message: Message) -> bool:
        """Ergo's RELAYMSG comes from a name that is in no channel."""
        return "draft/relaymsg" in message.tags or self._roster.is_relayed_nick(message.nick)

    def _relayer(self, message: Message) -> str:
        """Any operator can relay any name, so names count only with whoever vouches for them."""
        relayer = self._roster.find(message.tags.get("draft/relaymsg", ""))
        return (relayer and (relayer.account or relayer.userhost)) or message.userhost


def _speaker(name: str, network: str, relay: str, relays_nick: str = "bridge") -> Speaker:
    """Their nick is one word, with a slash that no IRC nick has."""
    nick = "/".join(_word(part) for part in (name, network or relays_nick))
    return Speaker(nick, relayed_address(f"{name.strip()} on {network!r}", relay))


def _word(text: str) -> str:
    """No line of ours may start with another bot's prefix, or read as a channel."""
    return re.sub(r"[^\w.-]+", "_", text).lstrip("_.-")[:_MOST_LETTERS] or "someone"
