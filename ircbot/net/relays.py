"""Tells who is speaking, when a bridge carries their line from another network."""

import re
import unicodedata
import zlib
from collections.abc import Callable, Sequence

from ircbot.config import Config
from ircbot.net.roster import Roster
from ircbot.net.wire import Message
from ircbot.store import Person
from ircbot.table.people.network import ACTION, Speaker, is_named_by, relayed_address
from ircbot.text import printable

#: A name ends at the first `> `, unless that is part of an arrow or a face such as `>_>`.
_MARKED = re.compile(r"(?:\[([^][]{1,30})\]\s*)?<((?:>[_.]>)?+.{1,100}?)(?<! -)>\s(.*)", re.DOTALL)
#: With `commandCharacters`, discord-irc sends this, and then the command with no name.
_PRELUDE = re.compile(r"Command sent from Discord by (.{1,100}):")
_MOST_LETTERS = 32
#: Unicode's categories for emoji, and for what joins and modifies them.
_EMOJI = ("So", "Sk", "Mn", "Mc", "Cf")


class Relays:
    def __init__(
        self, config: Config, roster: Roster, last_called: Callable[[str], Person | None]
    ) -> None:
        self._masks, self._safe_masks = (*config.relays, *config.safe_relays), config.safe_relays
        self._roster, self._last_called = roster, last_called
        #: For a channel and a relay's address: whose command its next line is.
        self._announced: dict[tuple[str, str], str] = {}

    def is_relay(self, sender: Speaker, message: Message) -> bool:
        return self._is_relaymsg(message) or bool(
            self._masks and self._mask_of(sender, self._masks)
        )

    def unwrapped(
        self, sender: Speaker, message: Message, channel: str, text: str
    ) -> tuple[Speaker, str] | None:
        """Whose line it is, and its text. None for a line of the relay's own."""
        if self._is_relaymsg(message):
            name, _, network = message.nick.rpartition("/")
            person = _speaker(name or network, network if name else "", self._relayer(message))
            return self._heard(person, channel), text
        action = ACTION if text.startswith(ACTION) else ""
        line = printable(text.removeprefix(action)).strip()
        announced = self._announced.pop((channel, sender.userhost), "")
        if marked := _MARKED.fullmatch(line):
            network, name, words = marked.groups("")
        elif prelude := _PRELUDE.fullmatch(line):
            self._announced[channel, sender.userhost] = prelude[1]
            return None
        elif announced:
            network, name, words = "", announced, line
        else:
            return None
        person = _speaker(name, network, self._mask_of(sender, self._masks), sender.nick)
        is_safe = self._mask_of(sender, self._safe_masks)
        return self._heard(person._replace(is_unproven=not is_safe), channel), action + words

    def _heard(self, person: Speaker, channel: str) -> Speaker:
        """Two names can come to one nick. The first keeps it, and the other's has a number."""
        holder = self._roster.find(person.nick) or self._last_called(person.nick)
        name, _, network = person.nick.partition("/")
        if not name or (holder and holder.userhost != person.userhost):
            mark = f"{zlib.crc32(person.userhost.encode()) % 10_000:04}"
            person = person._replace(nick=f"{name or 'someone'}-{mark}/{network}")
        self._roster.note_relayed(channel, person)
        return person

    def _mask_of(self, sender: Speaker, masks: Sequence[str]) -> str:
        return next((mask for mask in masks if is_named_by(sender, mask, self._roster.fold)), "")

    def _is_relaymsg(self, message: Message) -> bool:
        """Ergo's RELAYMSG comes from a name that is in no channel."""
        return "draft/relaymsg" in message.tags or self._roster.is_relayed_nick(message.nick)

    def _relayer(self, message: Message) -> str:
        """Any operator can relay any name, so names count only with whoever vouches for them."""
        relayer = self._roster.find(message.tags.get("draft/relaymsg", ""))
        return (relayer and (relayer.account or relayer.userhost)) or message.userhost


def _speaker(name: str, network: str, relay: str, relays_nick: str = "") -> Speaker:
    """Their nick is one word, with a slash that no IRC nick has."""
    nick = f"{_word(name)}/{_word(network or relays_nick) or 'bridge'}"
    return Speaker(nick, relayed_address(f"{name.strip()} on {network!r}", relay))


def _word(text: str) -> str:
    """No line of ours may start with another bot's prefix, or read as a channel."""

    def is_kept(one: str) -> bool:
        is_emoji = not one.isascii() and unicodedata.category(one) in _EMOJI
        return one.isalnum() or one in "_.-" or is_emoji

    words = "".join(one if is_kept(one) else " " for one in text).split()
    return "_".join(words).lstrip("_.-")[:_MOST_LETTERS]
