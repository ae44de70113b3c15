"""All that the bot sends once it is online, at the pace that the network allows."""

import logging
import math
from collections import deque
from collections.abc import Callable, Iterable

from ircbot.config import Config
from ircbot.net.channels import Channels
from ircbot.net.outbox import Outbox, Pace
from ircbot.net.roster import Roster
from ircbot.net.wire import MAX_LINE_BYTES
from ircbot.referee.people.network import Reply
from ircbot.text import printable, size

#: Others may see a longer address than we do, once a cloak is applied. This allows for any.
_LONGEST_USERHOST = 10 + 1 + 63
#: Lines that may go past the pace as we quit.
_LAST_LINES = 4
#: Seconds in which more replies may arrive to share the last line of a burst.
_LINGER = 0.3

_log = logging.getLogger(__name__)


class Sender:
    def __init__(
        self, config: Config, channels: Channels, roster: Roster, send: Callable[[str], None]
    ) -> None:
        self._channels, self._roster, self._send = channels, roster, send
        self._pace = Pace(config.send_burst, config.send_interval)
        self._outbox = Outbox(packs=config.send_interval > 0)
        #: JOIN, WHO and the like. They take turns with replies, at the same pace.
        self._commands: deque[str] = deque()
        self._commands_turn = True
        self._interval = config.send_interval
        self._last_sent = -math.inf

    @property
    def backed_up(self) -> bool:
        return self._outbox.full

    def say(self, replies: Iterable[Reply]) -> None:
        for reply in replies:
            self._outbox.put(reply)

    def command(self, line: str) -> None:
        if line not in self._commands:
            self._commands.append(line)

    def if_idle(self, line: str, now: float) -> None:
        if self._pace.is_idle(now):
            self._send(line)
            self._pace.spend(now)

    def next_due(self) -> float:
        waiting = self._commands or self._outbox.next_target(self._reachable)
        return self._ready_at() if waiting else math.inf

    def flush(self, now: float, nick: str) -> None:
        while self._ready_at() <= now:
            target = self._outbox.next_target(self._reachable)
            if self._commands and (self._commands_turn or not target):
                self._send(self._commands.popleft())
                self._commands_turn = False
            elif target:
                self._speak(target, nick)
                self._commands_turn = True
            else:
                return
            self._pace.spend(now)
            self._last_sent = now

    def last_words(self, nick: str) -> None:
        for _ in range(_LAST_LINES):
            if target := self._outbox.next_target(self._reachable):
                self._speak(target, nick)
        for target in self._outbox.targets():
            self.give_up_on(target)

    def bounced(self, channel: str) -> None:
        """The server refused our last line there, so it is said again once we can speak."""
        place = self._channels.places[channel]
        if place.last_line:
            self._outbox.put(Reply(channel, place.last_line), first=True)
            place.last_line = ""

    def readdress(self, old: str, new: str) -> None:
        self.say(reply._replace(target=new) for reply in self._withdraw(old))

    def give_up_on(self, target: str) -> None:
        if results := [reply for reply in self._withdraw(target) if not reply.aside]:
            _log.warning("%d replies to %s could not be sent", len(results), target)

    def link_lost(self) -> None:
        """Channels keep their lines. A nick may be someone else's by the time that we are back."""
        self._commands.clear()
        for target in self._outbox.targets():
            if target not in self._channels.places:
                self.give_up_on(target)

    def _ready_at(self) -> float:
        """The last line of a burst lingers, since the next would have to wait a whole interval."""
        free = self._pace.free_at
        return max(free, min(self._last_sent + _LINGER, free + self._interval))

    def _withdraw(self, target: str) -> list[Reply]:
        fold = self._roster.fold
        same = [other for other in self._outbox.targets() if fold(other) == fold(target)]
        return [reply for other in same for reply in self._outbox.withdraw(other)]

    def _reachable(self, target: str) -> bool:
        place = self._channels.places.get(target)
        return place is None or place.state in ("in", "arriving")

    def _speak(self, target: str, nick: str) -> None:
        head = f"PRIVMSG {target} :"
        room = MAX_LINE_BYTES - size(f":{nick}! {head}") - _LONGEST_USERHOST
        line = self._outbox.take(target, room)
        if place := self._channels.places.get(target):
            place.last_line = line
        self._send(head + printable(line))
