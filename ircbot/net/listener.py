"""Which of a link's lines a person has just said to us, and who that person is."""

from collections.abc import Callable
from dataclasses import dataclass, field

from ircbot.net.admission import Admission
from ircbot.net.capabilities import Capabilities
from ircbot.net.channels import Channels
from ircbot.net.newcomers import Newcomers
from ircbot.net.nick import Nick
from ircbot.net.own_words import own_words, with_stars
from ircbot.net.relays import Relays
from ircbot.net.roster import Roster
from ircbot.net.sender import Sender
from ircbot.net.wire import Message
from ircbot.referee.referee import Referee
from ircbot.table.people.network import ACTION, Speaker
from ircbot.text import printable

_HISTORY = ("chathistory", "draft/chathistory", "znc.in/playback")
#: With more people than this to ask about, as after a netsplit, one WHO asks about their channel.
_MOST_ASKED_SINGLY = 2


@dataclass
class Listener:
    _referee: Referee
    _roster: Roster
    _channels: Channels
    _sender: Sender
    _admission: Admission
    _relays: Relays
    _nick: Nick
    _capabilities: Capabilities
    _now: Callable[[], float]
    _prefix: str
    _history_batches: set[str] = field(default_factory=set)
    _newcomers: Newcomers = field(default_factory=Newcomers)
    _ctcp_answer: str = ""

    @property
    def next_due(self) -> float:
        return self._newcomers.next_due

    def hear(self, message: Message) -> None:
        if len(message.params) != 2 or not self._is_live(message):
            return
        tagged = "account-tag" in self._capabilities.enabled
        if not tagged and self._newcomers.holds(self._roster.fold(message.nick), message):
            return
        target = message.params[0]
        is_to_the_voiced = target.startswith("+") and not self._roster.channel(target)
        channel = self._roster.channel(target[is_to_the_voiced:]) or ""
        place = self._channels.places.get(channel)
        if not (place or self._is_us(target)):
            return
        if not place:
            self._sender.heard_from(message.nick)
        if place and place.is_history(message.tags.get("time", "")):
            return
        if not (said := self._said_by_a_person(message, channel, tagged)):
            return
        speaker, text = said
        text, is_edit = own_words(text, self._prefix, is_relayed=speaker.is_relayed)
        self._referee.nick = self._roster.own_nick = self._nick.current
        # Talk that not all could hear must stay out of a session's log.
        if is_to_the_voiced and self._referee.weigh(speaker, channel, text) == "talk":
            return
        if is_edit:
            self._admission.say(self._admission.hear_edit(speaker, channel, text))
        elif place and place.state == "muted":
            self._admission.say(self._admission.hear_while_muted(speaker, channel, text))
        else:
            self._admission.say(self._admission.hear(speaker, channel, text))

    def follow(self, message: Message) -> None:
        """Any other message, after the roster has taken it in."""
        fold = self._roster.fold
        match message.command, message.params:
            case "BATCH", [name, *kind]:
                if name.startswith("+") and set(kind[:1]) & set(_HISTORY):
                    self._history_batches.add(name[1:])
                elif name.startswith("-"):
                    self._history_batches.discard(name[1:])
            case "JOIN", [channel, *more] if self._is_live(message):
                if not more and "WHOX" in self._roster.support:
                    is_a_crowd = len(self._newcomers) >= _MOST_ASKED_SINGLY
                    subject = self._channels.find(channel)[0] if is_a_crowd else message.nick
                    self._sender.command(self._roster.who(subject))
                    self._newcomers.add(fold(message.nick), fold(subject), self._now())
                if not self._newcomers.holds(fold(message.nick), message):
                    self._arrived(message)
            case "315", [_, subject, *_]:
                self.let_in(fold(subject))

    def let_in(self, answered: str = "") -> None:
        """Newcomers whom the end of a WHO has told us about, or who have waited long enough."""
        for message in self._newcomers.release(answered, self._now()) if self._newcomers else ():
            (self._arrived if message.command == "JOIN" else self.hear)(message)

    def answer_ctcp(self) -> None:
        if self._ctcp_answer and self._referee.is_idle:
            self._sender.if_idle(self._ctcp_answer, self._now())
            self._ctcp_answer = ""

    def _said_by_a_person(
        self, message: Message, channel: str, tagged: bool
    ) -> tuple[Speaker, str] | None:
        sender, text = self._roster.speaker(message, tagged), with_stars(message.params[1])
        if self._relays.is_relay(sender, message):
            return self._relays.unwrapped(sender, message, channel, text) if channel else None
        if self._is_bot(message):
            return None
        # `/me` is talk, which shows that a player is back. Other CTCP is between clients.
        if text.startswith("\x01") and not text.startswith(ACTION):
            self._ctcp(message.nick, text.strip("\x01"))
            return None
        return sender, text

    def _ctcp(self, nick: str, query: str) -> None:
        """Networks expect an answer to these two. It never takes a line from a player."""
        name = query.partition(" ")[0].upper()
        answer = {"PING": query[:100], "VERSION": "VERSION mecha-ircbot"}.get(name)
        if answer:
            self._ctcp_answer = f"NOTICE {nick} :\x01{printable(answer)}\x01"

    def _is_live(self, message: Message) -> bool:
        """Whether someone else said this just now."""
        replayed = message.tags.get("batch") in self._history_batches
        return bool(message.userhost) and not (replayed or self._is_us(message.nick))

    def _is_bot(self, message: Message) -> bool:
        tags = message.tags
        return "bot" in tags or "draft/bot" in tags or self._roster.is_bot(message.nick)

    def _arrived(self, join: Message) -> None:
        if not self._is_bot(join):
            speaker = self._roster.speaker(join, False)
            self._admission.say(
                self._admission.arrived(speaker, self._channels.find(join.params[0])[0])
            )

    def _is_us(self, nick: str) -> bool:
        return self._roster.fold(nick) == self._roster.fold(self._nick.current)
