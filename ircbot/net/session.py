"""What the bot does with each message from the server. It holds no socket and reads no clock."""

import logging
import re
from collections.abc import Callable

from ircbot.config import Config
from ircbot.net.admission import Admission
from ircbot.net.channels import Channels, Place, join_lines
from ircbot.net.listener import Listener
from ircbot.net.login import Login
from ircbot.net.nick import Nick
from ircbot.net.relays import Relays
from ircbot.net.roster import Roster
from ircbot.net.sender import Sender
from ircbot.net.targets import TOO_MANY_TARGETS
from ircbot.net.wire import Message
from ircbot.referee.referee import Referee
from ircbot.table.people.network import remark
from ircbot.text import channel_name, printable

_ERROR = re.compile("[459][0-9][0-9]")
_NICK_REFUSED = ("432", "433", "436", "437")
#: To a member, these mean that we may not speak. 404 may also mean that one line was filtered.
_MUTED = ("415", "477")
_PRIVATE_REFUSED = ("477", "486", "531", "716")
#: If a server never ends its greeting with a MOTD, we go on after this many seconds.
_GREETING_WAIT = 5
#: Seconds before someone is told again that they take no private messages from us.
_REMIND_AFTER = 600

_BLOCKED = (
    "Your settings block my private messages, so you will miss some answers. Allow them, and then "
    "send me any private message."
)
_DELAYED = (
    "The server is delaying my private message to you. Send me any private message to get it "
    "now. This stops if an operator gives me voice."
)

_log = logging.getLogger(__name__)


class Session:
    def __init__(
        self,
        config: Config,
        referee: Referee,
        roster: Roster,
        channels: dict[str, str],
        send: Callable[[str], None],
        now: Callable[[], float],
    ) -> None:
        self._config, self._referee, self._roster = config, referee, roster
        self._send, self._now = send, now
        self._channels = Channels(channels, roster)
        self._sender = Sender(config, self._channels, roster, send)
        self._admission = Admission(referee, self._sender, config.send_interval, now)
        self._relays = Relays(config, roster, referee.last_called)
        referee.on_channel = self._on_admin_order
        self._reset()

    def _reset(self) -> None:
        self.login = Login(self._config, self._send)
        self.online = False
        self._nick = Nick(self._config.nick)
        self._greeted_at = float("inf")
        #: When each person was last told that they refuse our private messages.
        self._unreachable: dict[str, float] = {}
        parts = self._referee, self._roster, self._channels, self._sender, self._admission
        self._listener = Listener(
            *parts,
            self._relays,
            self._nick,
            self.login.capabilities,
            self._now,
            self._config.prefix,
        )

    def link_lost(self) -> None:
        for name in self._channels.places:
            self._referee.suspend(name)
        self._sender.link_lost(self._now())
        self._channels.link_lost()
        self._roster.clear()
        self._reset()

    def next_due(self) -> float:
        """When `work` next has something to do."""
        if not self.online:
            return self._greeted_at if self.login.done else self.login.next_due
        timers = (self._referee.next_due, self._channels.next_due, self._nick.regain_at)
        return min(self._sender.next_due(), self._listener.next_due, *timers)

    def work(self) -> None:
        """Does all that is due, and sends what the pace allows."""
        if not self.online:
            self.login.work(self._now())
            self._go_online(self._now())
            if not self.online:
                return
        if replies := self._referee.tick():
            self._admission.say(replies)
        now = self._now()
        self._listener.let_in()
        if now >= self._channels.next_due:
            self._see_to_channels(now)
        if now >= self._nick.regain_at:
            self._sender.command(self._nick.regain(now))
        self._sender.flush(now, self._nick.current)
        self._referee.start_clocks(self._sender.has_question)
        self._listener.answer_ctcp()

    def farewell(self) -> None:
        """From now on nothing is obeyed, and the link is needed only while `awaits_pong`."""
        if self.online:
            self._sender.last_words(self._now(), self._nick.current)
        self.online = False
        self._referee.store_waiting()

    @property
    def awaits_pong(self) -> bool:
        return self._sender.awaits_pong

    def handle(self, message: Message) -> None:
        if message.command == "PING":
            self._send(f"PONG :{''.join(message.params[-1:])}")
        elif message.command == "PRIVMSG":
            if self.online:
                self._listener.hear(message)
                self._try_again_in_private(message)
        elif message.command == "PONG":
            if muted := self._sender.pong("".join(message.params[-1:])):
                self._set_back(muted, "muted", "even a harmless line is refused")
            if self._referee.mark_told(self._sender.told):
                self._sender.told.clear()
        else:
            if not self.online:
                self._registering(message)
            elif message.command == "CAP":
                self._capabilities_changed(message)
            self._about_us(message)
            self._about_refusals(message)
            self._about_others(message)
            self._roster.handle(message)
            if self.online:
                self._listener.follow(message)

    def _capabilities_changed(self, message: Message) -> None:
        """What we know of accounts may be stale, or soon will be."""
        before = set(self.login.capabilities.enabled)
        self.login.handle(message)
        if any("account" in name for name in before ^ self.login.capabilities.enabled):
            for name in filter(self._roster.channel, self._channels.places):
                self._sender.command(self._roster.who(name))

    def _registering(self, message: Message) -> None:
        self.login.handle(message)
        match message.command, message.params:
            case "001", [nick, *_]:
                self._nick.settle(nick, self._now())
                self._greeted_at = self._now() + _GREETING_WAIT
            case (("376" | "422"), _):
                self._greeted_at = self._now()
            case command, [*_, reason] if command in _NICK_REFUSED and not self.login.welcomed:
                self._send(f"NICK {self._nick.fall_back(reason)}")

    def _go_online(self, now: float) -> None:
        if self.login.done and now >= self._greeted_at:
            self._greeted_at = float("inf")
            self.online = True
            self._channels.put_first(self._referee.channels_by_activity())
            _log.info("Connected to %s as %s", self._config.host, self._nick.current)
            if mode := self._roster.support.get("BOT"):
                self._send(f"MODE {self._nick.current} +{mode}")

    def _see_to_channels(self, now: float) -> None:
        due = self._channels.take_due(now)
        for line in join_lines([(name, place) for name, place in due if place.state == "out"]):
            self._sender.command(line)
        for name, place in due:
            if place.state == "arriving" and self._sender.has_command(self._roster.who(name)):
                self._channels.schedule(place, now + _GREETING_WAIT)  # We have yet to ask.
            elif place.state != "out":
                self._start_speaking(name, place)

    def _start_speaking(self, name: str, place: Place) -> None:
        place.state, place.joined_at = "in", self._now()
        self._admission.unmuted(name)
        self._tell_missed(name)
        self._admission.say(self._referee.resume(name))

    def _tell_missed(self, name: str) -> None:
        self._admission.say(self._referee.missed(name, self._sender.on_their_way()))

    def _about_us(self, message: Message) -> None:
        ours = self._is_us(message.nick)
        match message.command, message.params:
            case "JOIN", [channel, *_] if ours:
                self._joined(channel, message.tags.get("time", ""))
            case "NICK", [nick, *_] if ours:
                self._nick.settle(nick, self._now())
            case "PART", [channel, *_] if ours:
                self._set_back(channel, "out", "we were made to leave")
            case "KICK", [channel, nick, *_] if self._is_us(nick):
                self._set_back(channel, "out", f"kicked by {message.nick}")
            case ("315", [_, channel, *_]) | ("MODE", [channel, *_]) | ("INVITE", [_, channel]):
                self._nudge(
                    channel, {"315": "arriving", "MODE": "muted"}.get(message.command, "out")
                )
                if any(map(self._is_us, message.params[2:])):  # We may have been given voice.
                    self._sender.try_held(self._now(), every=True)
            case command, [*_, reason] if command in ("ERROR", "401"):
                _log.warning(
                    "The server says: %s", printable(" ".join(message.params[1:]) or reason)
                )

    def _about_refusals(self, message: Message) -> None:
        """Servers differ in their numbers, so any error about a channel that we lack will do."""
        is_listed = message.command in (*TOO_MANY_TARGETS, *_PRIVATE_REFUSED)
        if len(message.params) < 3 or not (is_listed or _ERROR.fullmatch(message.command)):
            return
        command, target, reason = message.command, message.params[1], message.params[-1]
        name, place = self._channels.find(target)
        if command in TOO_MANY_TARGETS and (not place or self._roster.channel(target)):
            self._send_later(name)
        elif not place:
            if command in _PRIVATE_REFUSED:
                self._cannot_reach(target, reason)
        elif not self._roster.channel(target):
            self._set_back(target, "out", reason)
        elif command == "404" and place.state != "muted" and self._sender.refused(name):
            _log.warning("A line to %s was refused: %s", name, printable(reason))
        elif command in ("404", *_MUTED):
            self._set_back(target, "muted", reason)

    def _send_later(self, target: str) -> None:
        self._referee.hold_clock(target)
        if not self._sender.dropped(target, self._now()):
            return
        _log.warning("The server delays our lines to %s. Voice (+v) would prevent that", target)
        self._tell_in_a_channel(target, _DELAYED)

    def _cannot_reach(self, nick: str, reason: str) -> None:
        self._sender.refused_by(nick)
        now, folded = self._now(), self._roster.fold(nick)
        self._unreachable = {
            one: when for one, when in self._unreachable.items() if now - when < _REMIND_AFTER
        }
        if folded in self._unreachable:
            return
        self._unreachable[folded] = now
        _log.warning("%s takes no private messages from us: %s", nick, printable(reason))
        self._tell_in_a_channel(nick, _BLOCKED)

    def _try_again_in_private(self, message: Message) -> None:
        """Someone who blocks private messages lets in those whom they write to."""
        folded = self._roster.fold(message.nick) if self._unreachable else ""
        if folded in self._unreachable and self._is_us("".join(message.params[:1])):
            del self._unreachable[folded]
            for channel in self._roster.channels_of(message.nick):
                self._tell_missed(channel)

    def _tell_in_a_channel(self, nick: str, words: str) -> None:
        for channel in self._roster.channels_of(nick)[:1]:
            self._admission.say([remark(channel, f"{nick}: {words}")._replace(aside=True)])

    def _about_others(self, message: Message) -> None:
        nick = message.nick
        match message.command, message.params:
            case "NICK", [new, *_] if not self._is_us(new):
                self._referee.moved(self._roster.speaker(message, False), nick=new)
                self._sender.readdress(nick, new, self._now())
            case "CHGHOST", [user, host, *_]:
                self._referee.moved(self._roster.speaker(message, False), userhost=f"{user}@{host}")
            case "QUIT", _:
                self._sender.give_up_on(nick)
        freed = self._roster.fold(nick) == self._roster.fold(self._nick.wanted)
        if message.command in ("QUIT", "NICK") and freed and not self._is_us(nick):
            self._nick.regain_at = min(self._nick.regain_at, self._now())

    def _joined(self, channel: str, stamp: str) -> None:
        name, place = self._channels.find(channel)
        if not place:
            self._sender.command(f"PART {channel}")
            return
        _log.info("Joined %s", name)
        self._roster.enter(name)
        place.state, place.joined_stamp = "arriving", stamp
        self._channels.schedule(place, self._now() + _GREETING_WAIT)
        self._sender.command(self._roster.who(name))
        self._tell_missed(name)

    def _set_back(self, channel: str, state: str, reason: str) -> None:
        name, place = self._channels.find(channel)
        if state == "out" and (filed := self._roster.channel(channel)):
            self._roster.leave(filed)
        if not place or (state == "muted" and place.state in ("out", "muted")):
            return
        self._referee.suspend(name)
        self._sender.cut_off(name, self._now())
        delay = self._channels.set_back(place, "muted" if state == "muted" else "out", self._now())
        _log.warning("Cannot play in %s: %s. Next try in %.0f s", name, printable(reason), delay)

    def _nudge(self, channel: str, state: str) -> None:
        """What kept a channel in that state may have changed, so its next try is now."""
        _, place = self._channels.find(channel)
        if place and place.state == state:
            self._channels.schedule(place, 0)

    def _on_admin_order(self, channel: str, key: str | None) -> None:
        name, place = self._channels.find(channel_name(channel))
        if key is not None:
            self._channels.want(name, channel, key)
        elif place:
            del self._channels.places[name]
            self._referee.suspend(name)
            self._sender.give_up_on(name)
            self._sender.command(f"PART {name}")

    def _is_us(self, nick: str) -> bool:
        return self._roster.fold(nick) == self._roster.fold(self._nick.current)
