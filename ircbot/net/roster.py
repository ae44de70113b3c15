"""Who is in our channels, as the server has told it."""

import re
import string
from collections.abc import Iterable
from typing import Any

from ircbot.net.wire import Message
from ircbot.table.people.network import Network, Speaker

_UPPER, _LOWER = string.ascii_uppercase, string.ascii_lowercase
_CASEMAPPINGS = {
    "ascii": str.maketrans(_UPPER, _LOWER),
    "rfc1459": str.maketrans(_UPPER + "[]\\~", _LOWER + "{}|^"),
    "strict-rfc1459": str.maketrans(_UPPER + "[]\\", _LOWER + "{}|"),
}
#: Marks the answers to our own WHOX query.
WHOX_TOKEN = "7"
_MOST_RELAYED = 200
#: Those that sit in a channel as operators.
_SERVICES = ("chanserv", "q", "x")


def who(target: str, *, has_whox: bool) -> str:
    """The question whose answers `Roster` reads."""
    return f"WHO {target} %tuhnfa,{WHOX_TOKEN}" if has_whox else f"WHO {target}"


class Roster(Network):
    """It files each channel under the name that `enter` was given."""

    def __init__(self) -> None:
        #: For each channel, those whom a bridge has carried into it, the latest last.
        self._relayed: dict[str, dict[str, Speaker]] = {}
        self.own_nick = ""
        self.clear()

    def clear(self) -> None:
        #: The server's ISUPPORT tokens.
        self.support: dict[str, str] = {}
        self.server_version = ""
        self._casemapping: dict[int, int] | None = _CASEMAPPINGS["rfc1459"]
        self._users: dict[str, Speaker] = {}
        self._bots: set[str] = set()
        #: For each channel, the prefix modes of each member.
        self._channels: dict[str, dict[str, set[str]]] = {}
        self._filed_as: dict[str, str] = {}

    def fold(self, nick: str) -> str:
        return nick.translate(self._casemapping) if self._casemapping else nick.casefold()

    def find(self, nick: str) -> Speaker | None:
        folded = self.fold(nick)
        if (user := self._users.get(folded)) or "/" not in nick:
            return user
        return next((heard[folded] for heard in self._relayed.values() if folded in heard), None)

    def is_relayed_nick(self, nick: str) -> bool:
        return "/" in nick and nick[0] not in "#&+!" and self.fold(nick) not in self._users

    def note_relayed(self, channel: str, speaker: Speaker) -> None:
        heard = self._relayed.setdefault(channel, {})
        heard.pop(self.fold(speaker.nick), None)
        heard[self.fold(speaker.nick)] = speaker
        if len(heard) > _MOST_RELAYED:
            del heard[next(iter(heard))]

    def members(self, channel: str) -> Iterable[Speaker]:
        return (self._users[nick] for nick in self._channels.get(channel, ()))

    def heard_over_bridges(self, channel: str) -> Iterable[Speaker]:
        return self._relayed.get(channel, {}).values()

    def channels_of(self, nick: str) -> list[str]:
        folded = self.fold(nick)
        lists = self._relayed if self.is_relayed_nick(nick) else self._channels
        return [channel for channel, members in lists.items() if folded in members]

    def is_operator(self, channel: str, nick: str) -> bool:
        modes = "".join(self._prefixes().values())
        held = self._channels.get(channel, {}).get(self.fold(nick), set())
        return bool(held & set(modes[: modes.find("o") + 1]))

    def are_we_voiced(self, channel: str) -> bool:
        """Or more than voiced."""
        return bool(self._channels.get(channel, {}).get(self.fold(self.own_nick)))

    def has_operators(self, channel: str) -> bool:
        people = (
            self._channels.get(channel, {}).keys()
            - self._bots
            - {self.fold(self.own_nick), *_SERVICES}
        )
        return any(self.is_operator(channel, nick) for nick in people)

    def who(self, target: str) -> str:
        return who(target, has_whox="WHOX" in self.support)

    def is_bot(self, nick: str) -> bool:
        return self.fold(nick) in self._bots

    def channel(self, name: str) -> str | None:
        """Our name for a channel that we are in."""
        return self._filed_as.get(self.fold(name))

    def enter(self, channel: str) -> None:
        self._filed_as[self.fold(channel)] = channel
        self._channels[channel] = {}

    def leave(self, channel: str) -> None:
        for nick in list(self._channels[channel]):
            self._remove(channel, nick)
        del self._channels[channel], self._filed_as[self.fold(channel)]

    def speaker(self, message: Message, tagged: bool) -> Speaker:
        """Who sent a message. Where the server tags accounts, no tag means no account."""
        known = self._users.get(self.fold(message.nick))
        same = known and known.userhost in ("", message.userhost)
        account = message.tags.get(
            "account", known.account if known and same and not tagged else ""
        )
        speaker = Speaker(message.nick, message.userhost, account)
        if known:
            self._users[self.fold(message.nick)] = speaker
        return speaker

    def handle(self, message: Message) -> None:
        nick, params = message.nick, message.params
        match message.command, params:
            case "004", [_, _, version, *_]:
                self.server_version = version
            case "005", [_, *tokens, _]:
                self.support |= dict(token.partition("=")[::2] for token in tokens)
                self._casemapping = _CASEMAPPINGS.get(self.support.get("CASEMAPPING", "rfc1459"))
            case "353", [*_, channel, names]:
                for name in names.split():
                    self._named(channel, name)
            case "JOIN", [channel, *rest]:
                account = (
                    rest[0].strip("*") if len(rest) > 1 else self.speaker(message, False).account
                )
                self._add(channel, Speaker(nick, message.userhost, account))
            case "PART", [channel, *_]:
                self._remove(self.channel(channel) or "", self.fold(nick))
            case "KICK", [channel, kicked, *_]:
                self._remove(self.channel(channel) or "", self.fold(kicked))
            case "MODE", [channel, changes, *arguments]:
                self._modes(self._channels.get(self.channel(channel) or "", {}), changes, arguments)
            case _:
                self._handle_user(message)

    def _handle_user(self, message: Message) -> None:
        nick = message.nick
        match message.command, message.params:
            case "QUIT", _:
                for channel in self.channels_of(nick):
                    self._remove(channel, self.fold(nick))
            case "NICK", [new, *_]:
                self._rename(nick, new)
            case "ACCOUNT", [account, *_]:
                self._update(nick, account=account.strip("*"))
            case "CHGHOST", [user, host, *_]:
                self._update(nick, userhost=f"{user}@{host}")
            case "352", [_, _, user, host, _, nick, flags, *_]:
                self._listed(nick, flags, userhost=f"{user}@{host}")
            case "354", [_, token, user, host, nick, flags, account] if token == WHOX_TOKEN:
                self._listed(
                    nick,
                    flags,
                    userhost=f"{user}@{host}",
                    account=account if account != "0" else "",
                )

    def _prefixes(self) -> dict[str, str]:
        """The mode behind each sign such as `@`, highest first."""
        match = re.fullmatch(r"\((.*)\)(.*)", self.support.get("PREFIX", "(ov)@+"))
        return dict(zip(match[2], match[1], strict=False)) if match else {}

    def _named(self, channel: str, name: str) -> None:
        prefixes = self._prefixes()
        mask = name.lstrip("".join(prefixes))
        nick, _, userhost = mask.partition("!")
        modes = {prefixes[sign] for sign in name[: len(name) - len(mask)]}
        self._add(channel, self.find(nick) or Speaker(nick, userhost), modes)

    def _add(self, channel: str, speaker: Speaker, modes: Iterable[str] = ()) -> None:
        if filed := self.channel(channel):
            self._users[self.fold(speaker.nick)] = speaker
            self._channels[filed][self.fold(speaker.nick)] = set(modes)

    def _remove(self, channel: str, nick: str) -> None:
        self._channels.get(channel, {}).pop(nick, None)
        if not self.channels_of(nick):
            self._users.pop(nick, None)
            self._bots.discard(nick)

    def _rename(self, old: str, new: str) -> None:
        was, now = self.fold(old), self.fold(new)
        if user := self._users.pop(was, None):
            self._users[now] = user._replace(nick=new)
        if was in self._bots:
            self._bots = self._bots - {was} | {now}
        for members in self._channels.values():
            if was in members:
                members[now] = members.pop(was)

    def _update(self, nick: str, **fields: Any) -> None:
        if user := self._users.get(self.fold(nick)):
            self._users[self.fold(nick)] = user._replace(**fields)

    def _listed(self, nick: str, flags: str, **fields: str) -> None:
        self._update(nick, **fields)
        if (mode := self.support.get("BOT")) and mode in flags and self.find(nick):
            self._bots.add(self.fold(nick))

    def _modes(self, members: dict[str, set[str]], changes: str, arguments: list[str]) -> None:
        lists, always, when_set, *_ = [*self.support.get("CHANMODES", "b,k,l").split(","), "", ""]
        prefixes, adding = self._prefixes().values(), True
        remaining = iter(arguments)
        for mode in changes:
            if mode in "+-":
                adding = mode == "+"
            elif mode in prefixes:
                held = members.get(self.fold(next(remaining, "")), set())
                (held.add if adding else held.discard)(mode)
            elif mode in lists + always or (adding and mode in when_set):
                next(remaining, "")
