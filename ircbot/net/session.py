"""What the bot does with each message from the server. It holds no socket and reads no clock."""

import logging
from collections.abc import Callable

from ircbot.config import Config
from ircbot.net.admission import Admission
from ircbot.net.channels import Channels, Place, join_lines
from ircbot.net.login import Login
from ircbot.net.nick import Nick
from ircbot.net.roster import WHOX_TOKEN, Roster
from ircbot.net.sender import Sender
from ircbot.net.wire import Message
from ircbot.referee.people.network import ACTION, Reply
from ircbot.referee.referee import Referee
from ircbot.text import printable

_NICK_REFUSED = ("432", "433", "436", "437")
_JOIN_REFUSED = ("403", "405", "437", "470", "471", "473", "474", "475", "476", "477", "489", "520")
_HISTORY = ("chathistory", "draft/chathistory", "znc.in/playback")
#: If a server never ends its greeting with a MOTD, we go on after this many seconds.
_GREETING_WAIT = 5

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
        self._channels = Channels(channels)
        self._sender = Sender(config, self._channels, roster, send)
        self._admission = Admission(referee, self._sender, config.send_interval, now)
        referee.on_channel = self._on_admin_order
        self._reset()

    def _reset(self) -> None:
        self.login = Login(self._config, self._send)
        self.online = False
        self._nick = Nick(self._config.nick)
        self._greeted_at = float("inf")
        self._history_batches: set[str] = set()
        self._tagged_accounts = False
        self._ctcp_answer = ""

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
            return self._greeted_at if self.login.done else float("inf")
        timers = (self._referee.next_due, self._channels.next_due, self._nick.regain_at)
        return min(self._sender.next_due(), *timers)

    def work(self) -> None:
        """Does all that is due, and sends what the pace allows."""
        if not self.online:
            self._go_online(self._now())
            if not self.online:
                return
        if replies := self._referee.tick():
            self._say(replies)
        now = self._now()
        if now >= self._channels.next_due:
            self._see_to_channels(now)
        if now >= self._nick.regain_at:
            self._sender.command(self._nick.regain(now))
        self._sender.flush(now, self._nick.current)
        self._referee.start_clocks(self._sender.has_question)
        if self._ctcp_answer and self._referee.is_idle:
            self._sender.if_idle(self._ctcp_answer, now)
            self._ctcp_answer = ""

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
            self._heard(message)
        elif message.command == "PONG":
            self._sender.pong("".join(message.params[-1:]))
            if self._referee.mark_told(self._sender.told):
                self._sender.told.clear()
        else:
            if not self.online:
                self._registering(message)
            self._about_us(message)
            self._about_others(message)
            self._roster.handle(message)

    def _heard(self, message: Message) -> None:
        if len(message.params) != 2 or not self.online or not self._is_live(message):
            return
        target, text = message.params
        channel = self._roster.channel(target) or ""
        place = self._channels.places.get(channel)
        if not (place or self._is_us(target)):
            return
        # `/me` is talk, which shows that a player is back. Other CTCP is between clients.
        if text.startswith("\x01") and not text.startswith(ACTION):
            self._ctcp(message.nick, text.strip("\x01"))
            return
        if place and place.is_history(message.tags.get("time", "")):
            return
        speaker = self._roster.speaker(message, self._tagged_accounts)
        self._referee.nick = self._nick.current
        if place and place.state == "muted":
            self._say(self._admission.hear_while_muted(speaker, channel, text))
        else:
            self._say(self._admission.hear(speaker, channel, text))

    def _say(self, replies: list[Reply]) -> None:
        self._admission.charge_for(replies)
        self._sender.say(replies, self._now())

    def _ctcp(self, nick: str, query: str) -> None:
        """Networks expect an answer to these two. It never takes a line from a player."""
        name = query.partition(" ")[0].upper()
        answer = {"PING": query[:100], "VERSION": "VERSION mecha-ircbot"}.get(name)
        if answer:
            self._ctcp_answer = f"NOTICE {nick} :\x01{printable(answer)}\x01"

    def _is_live(self, message: Message) -> bool:
        """Whether a person said this just now."""
        tags = message.tags
        replayed = tags.get("batch") in self._history_batches
        from_bot = "bot" in tags or "draft/bot" in tags or self._roster.is_bot(message.nick)
        return bool(message.userhost) and not (replayed or from_bot or self._is_us(message.nick))

    def _registering(self, message: Message) -> None:
        self.login.handle(message)
        match message.command, message.params:
            case "001", [nick, *_]:
                self._nick.settle(nick, self._now())
                self._greeted_at = self._now() + _GREETING_WAIT
            case (("376" | "422"), _):
                self._greeted_at = self._now()
            case "CAP", [_, "ACK", *_, names]:
                self._tagged_accounts |= "account-tag" in names.split()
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
            if place.state == "arriving" and self._sender.has_command(self._who(name)):
                self._channels.schedule(place, now + _GREETING_WAIT)  # We have yet to ask.
            elif place.state != "out":
                self._start_speaking(name, place)

    def _who(self, channel: str) -> str:
        whox = f" %tuhnfa,{WHOX_TOKEN}" if "WHOX" in self._roster.support else ""
        return f"WHO {channel}{whox}"

    def _start_speaking(self, name: str, place: Place) -> None:
        place.state, place.joined_at = "in", self._now()
        self._admission.unmuted(name)
        self._tell_missed(name)
        self._say(self._referee.resume(name))

    def _tell_missed(self, name: str) -> None:
        self._say(self._referee.missed(name, self._sender.on_their_way()))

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
            case "404", [_, channel, *_, reason]:
                self._set_back(channel, "muted", reason)
            case command, [_, channel, *_, reason] if command in _JOIN_REFUSED:
                self._set_back(channel, "out", reason)
            case ("315", [_, channel, *_]) | ("MODE", [channel, *_]) | ("INVITE", [_, channel]):
                self._nudge(
                    channel, {"315": "arriving", "MODE": "muted"}.get(message.command, "out")
                )
            case command, [*_, reason] if command in ("ERROR", "401", "531", "707", "716"):
                _log.warning(
                    "The server says: %s", printable(" ".join(message.params[1:]) or reason)
                )

    def _about_others(self, message: Message) -> None:
        nick = message.nick
        match message.command, message.params:
            case "BATCH", [name, *kind]:
                if name.startswith("+") and set(kind[:1]) & set(_HISTORY):
                    self._history_batches.add(name[1:])
                elif name.startswith("-"):
                    self._history_batches.discard(name[1:])
            case "JOIN", [channel, *_] if self.online and self._is_live(message):
                speaker = self._roster.speaker(message, False)
                self._say(self._admission.arrived(speaker, self._place(channel)[0]))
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
        name, place = self._place(channel)
        if not place:
            self._sender.command(f"PART {channel}")
            return
        _log.info("Joined %s", name)
        self._roster.enter(name)
        place.state, place.joined_stamp = "arriving", stamp
        self._channels.schedule(place, self._now() + _GREETING_WAIT)
        self._sender.command(self._who(name))
        self._tell_missed(name)

    def _set_back(self, channel: str, state: str, reason: str) -> None:
        name, place = self._place(channel)
        if state == "out" and (filed := self._roster.channel(channel)):
            self._roster.leave(filed)
        if not place or (state == "muted" and place.state != "in"):
            return
        self._referee.suspend(name)
        self._sender.cut_off(name, self._now())
        delay = self._channels.set_back(place, "muted" if state == "muted" else "out", self._now())
        _log.warning("Cannot play in %s: %s. Next try in %.0f s", name, printable(reason), delay)

    def _nudge(self, channel: str, state: str) -> None:
        """What kept a channel in that state may have changed, so its next try is now."""
        _, place = self._place(channel)
        if place and place.state == state:
            self._channels.schedule(place, 0)

    def _on_admin_order(self, channel: str, key: str | None) -> None:
        name, place = self._place(channel)
        if key is not None:
            self._channels.want(name, key)
        elif place:
            del self._channels.places[name]
            self._referee.suspend(name)
            self._sender.give_up_on(name)
            self._sender.command(f"PART {name}")

    def _place(self, channel: str) -> tuple[str, Place | None]:
        fold, places = self._roster.fold, self._channels.places
        name = self._roster.channel(channel) or (channel if channel in places else None)
        name = name or next((name for name in places if fold(name) == fold(channel)), channel)
        return name, places.get(name)

    def _is_us(self, nick: str) -> bool:
        return self._roster.fold(nick) == self._roster.fold(self._nick.current)
