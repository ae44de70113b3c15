"""All that the bot sends once it is online, at the pace that the network allows."""

import logging
import math
from collections import deque
from collections.abc import Callable, Iterable
from itertools import count, groupby

from ircbot.config import Config
from ircbot.net.backlog import Item, Line
from ircbot.net.channels import Channels
from ircbot.net.delivery import Delivery
from ircbot.net.outbox import Outbox
from ircbot.net.pace import Pace
from ircbot.net.recheck import Recheck
from ircbot.net.roster import Roster
from ircbot.net.spare import SpareLines
from ircbot.net.targets import Targets
from ircbot.net.wire import MAX_LINE_BYTES
from ircbot.store import LogEntry, Receipt
from ircbot.table.log.untold import MISSED
from ircbot.table.people.network import Reply
from ircbot.text import printable, size

#: Past these, commands are turned away before they run, so no result is dropped for room.
CHANNEL_BYTES, PRIVATE_BYTES = 6000, 60_000
#: Others may see a longer address than we do, once a cloak is applied. This allows for any.
_LONGEST_USERHOST = 10 + 1 + 63
#: Characters, of four bytes at most, that fit in any line.
_SURE_TO_FIT = 90
#: Lines that may go past the pace as we quit.
_LAST_LINES = 4
#: Seconds in which more replies may arrive to share the last line of a burst.
_LINGER = 0.3
#: A round should be told within this many send intervals, and what was missed within fewer.
_INTERVALS_FOR_A_ROUND, _INTERVALS_IF_LATE = 6, 1

DELAYED = "The server delayed this. It will not if an operator gives me voice."

_log = logging.getLogger(__name__)


class Sender:
    def __init__(
        self, config: Config, channels: Channels, roster: Roster, send: Callable[[str], None]
    ) -> None:
        self._channels, self._roster, self._send = channels, roster, send
        self._interval = config.send_interval
        self._pace = Pace(config.send_burst, config.send_interval)
        self._outbox = Outbox(config.prefix, channels.places.__contains__, self._interval > 0)
        self._delivery = Delivery()
        #: JOIN, WHO and the like. They take turns with replies, at the same pace.
        self._commands: deque[str] = deque()
        self._spare = SpareLines()
        self._targets = Targets(roster)
        self._last_sent = -math.inf
        self._rechecks: dict[str, Recheck] = {}
        #: The channels in which nothing has been said since their last recheck.
        self._just_rechecked: set[str] = set()
        self._tokens = (f"recheck{number}" for number in count(1))
        #: Of entries that need telling no more. Whoever stores that empties it.
        self.told: list[Receipt] = []

    # What is waiting

    def is_full(self, channel: str) -> bool:
        """A channel's share of the queue, or with "" that of all private replies."""
        backlogs, places = self._outbox.backlogs, self._channels.places
        if channel:
            return channel in backlogs and backlogs[channel].bytes > CHANNEL_BYTES
        return sum(b.bytes for to, b in backlogs.items() if to not in places) > PRIVATE_BYTES

    def bytes_of(self, owner: str) -> int:
        """What waits for a channel that we cannot speak in is nobody's fault."""
        return sum(self._outbox.backlogs[to].bytes_of[owner] for to in self._reachable())

    def has_reply_of(self, owner: str) -> bool:
        return any(backlog.bytes_of[owner] for backlog in self._outbox.backlogs.values())

    def has_question(self, channel: str) -> bool:
        backlog = self._outbox.backlogs.get(channel)
        waiting = backlog is not None and any(i.entry.kind == "question" for i in backlog.items)
        return waiting or not self._can_speak(channel)

    def has_command(self, line: str) -> bool:
        return line in self._commands

    def on_their_way(self) -> set[Receipt]:
        waiting = (item.receipt for one in self._outbox.backlogs.values() for item in one.items)
        doubtful = (line for one in self._rechecks.values() for line in one.doubtful)
        sent = (one for line in (*self._delivery.unconfirmed, *doubtful) for one in line.receipts)
        return {*filter(None, waiting), *sent, *self.told}

    # Sending

    def say(self, replies: Iterable[Reply], now: float) -> None:
        for reply in replies:
            if self._roster.is_relayed_nick(reply.target):
                continue  # A bridge carries nothing in private.
            if reply.form == "spare notice":
                if self._targets.is_free(reply.target):
                    self._spare.put(reply.target, printable(reply.entries[0].text), now)
                continue
            if self._spare and reply.receipts:
                self._spare.clear()  # After a result, it would only confuse.
            if not self._interval and self._say_at_once(reply, now):
                continue
            if not self._can_reach(reply.target):
                if any(reply.receipts) or reply.aside or self.is_full(reply.target):
                    continue  # The store has what matters, for when we can speak again.
            elif reply.aside and reply.target not in self._channels.places and self.is_full(""):
                continue
            self._outbox.put(reply, now)

    def command(self, line: str) -> None:
        if line not in self._commands:
            self._commands.append(line)

    def if_idle(self, line: str, now: float) -> None:
        if self._pace.is_idle(now):
            self._send(line)
            self._pace.spend(now)

    def next_due(self) -> float:
        """A PING that can wait takes no line that a reply might need."""
        delivery = self._delivery
        if not (self._interval or self._commands or self._outbox.backlogs or self._spare):
            return delivery.may_ask_at
        due = min(delivery.must_ask_at, max(delivery.may_ask_at, self._pace.idle_at))
        if self._commands:
            due = -math.inf
        elif self._outbox.backlogs:
            due = min([due, self._targets.next_try, *map(self._outbox.ready_at, self._reachable())])
        elif self._spare:
            due = min(due, self._pace.idle_at)
        # The last line of a burst lingers, since the next would have to wait a whole interval.
        free = self._pace.free_at
        return max(due, free, min(self._last_sent + _LINGER, free + self._interval))

    def flush(self, now: float, nick: str) -> None:
        if self._targets.next_try <= now:
            self.try_held(now)
        while self.next_due() <= now:
            targets = [to for to in self._reachable() if self._outbox.ready_at(to) <= now]
            has_command = bool(self._commands) or self._delivery.must_ask_at <= now
            target = self._outbox.choose(targets, has_command) if targets else None
            if target:
                self._speak(target, nick, self._most_lines(target, now), now)
            elif self._spare and not (has_command or self._outbox.backlogs):
                if not (line := self._spare.take(now)):
                    continue
                self._send(line)
            else:
                self._send(self._commands.popleft() if self._commands else self._delivery.ask())
            self._pace.spend(now)
            self._last_sent = now

    def last_words(self, now: float, nick: str) -> None:
        """What is stored and still unsaid is told after the restart."""
        for _ in range(_LAST_LINES):
            if targets := self._reachable():
                self._speak(self._outbox.choose(targets, False) or "", nick, 1, now)
        if self.awaits_pong:
            self._send(self._delivery.ask())

    # What the server says of it

    @property
    def awaits_pong(self) -> bool:
        return any(line.receipts for line in self._delivery.unconfirmed)

    def pong(self, token: str) -> str:
        """Returns the channel in which it shows that we are muted, or ""."""
        self.told += (
            receipt for line in self._delivery.answered(token) for receipt in line.receipts
        )
        channel = next((to for to, one in self._rechecks.items() if one.token == token), "")
        return channel if channel and self._is_found_muted(channel) else ""

    def refused(self, channel: str) -> bool:
        """A line was refused there. False if that can only mean that we are muted."""
        if recheck := self._rechecks.get(channel):
            recheck.is_refused = True
        elif channel in self._just_rechecked:  # A bouncer answers a PING before the server does.
            return False
        else:
            doubtful, token = self._delivery.recall(channel), next(self._tokens)
            self._rechecks[channel] = Recheck(channel, doubtful, self._commands.append, token)
        return True

    def refused_by(self, nick: str) -> None:
        """Their lines did not arrive, so stored ones stay untold."""
        self._delivery.recall(self._as_sent(nick))

    def dropped(self, target: str, now: float) -> bool:
        """The server has had too many targets from us. Its lines wait. False if that is no news."""
        target = self._as_sent(target)
        if not (lines := self._delivery.recall(target)):
            return False
        is_news = self._targets.hold(target, now)
        if is_news and target in self._channels.places:
            lines.insert(0, Line(target, DELAYED, [], []))
        self._outbox.put_back(target, lines, now)
        return is_news

    def heard_from(self, nick: str) -> None:
        """In private."""
        self._targets.heard_from(nick)

    def try_held(self, now: float, *, every: bool = False) -> None:
        for target in self._targets.release(now, every=every):
            self._withdraw(target)

    def cut_off(self, channel: str, now: float) -> None:
        """We cannot speak there, and the server may have refused any line not yet confirmed."""
        self._hold(channel, self._delivery.recall(channel), now)

    def link_lost(self, now: float) -> None:
        self._commands.clear()
        self._spare.clear()
        self._targets = Targets(self._roster)
        lost = self._delivery.recall()
        for target in list(self._outbox.backlogs):
            if target not in self._channels.places:
                # A nick may be someone else's by the time that we are back.
                self._outbox.withdraw(target)
        for channel in {*self._outbox.backlogs, *self._rechecks, *(line.target for line in lost)}:
            if channel in self._channels.places:
                self._hold(channel, [line for line in lost if line.target == channel], now)

    def readdress(self, old: str, new: str, now: float) -> None:
        for reply, run in groupby(self._withdraw(old), lambda item: item.reply):
            items = list(run)
            entries = [LogEntry(item.entry.kind, item.text) for item in items]
            receipts = [item.receipt for item in items]
            self._outbox.put(reply._replace(target=new, entries=entries, receipts=receipts), now)

    def give_up_on(self, target: str) -> None:
        self._rechecks.pop(target, None)
        items = self._withdraw(target)
        self.told += (item.receipt for item in items if item.receipt)
        if results := {id(item.reply) for item in items if not item.reply.aside}:
            _log.warning("%d replies to %s could not be sent", len(results), target)

    def _is_found_muted(self, channel: str) -> bool:
        recheck = self._rechecks[channel]
        outcome = recheck.answered()
        self.told += (receipt for line in recheck.settled for receipt in line.receipts)
        recheck.settled.clear()
        if outcome == "open":
            del self._rechecks[channel]
            self._just_rechecked.add(channel)
            if place := self._channels.places.get(channel):
                place.allows_styles &= not recheck.was_styled
        return outcome == "muted"

    def _say_at_once(self, reply: Reply, now: float) -> bool:
        """With no pace to keep, a plain short answer has nothing to queue for."""
        target, text = reply.target, printable(reply.entries[0].text)
        waits = self._outbox.backlogs or self._commands or not self._can_speak(target)
        is_plain = reply.form == "prose" and not reply.receipts and len(reply.entries) == 1
        if waits or not is_plain or len(target + text) > _SURE_TO_FIT:
            return False
        self._send_line(Line(target, text, [], [] if reply.aside else [text]), now)
        return True

    def _hold(self, channel: str, lost: list[Line], now: float) -> None:
        """Keeps only what the store does not have."""
        if recheck := self._rechecks.pop(channel, None):
            lost = [*recheck.doubtful, *lost]
        self._outbox.withdraw(channel, lambda item: any(item.reply.receipts) or item.reply.aside)
        if texts := [text for line in lost for text in line.unstored if text != MISSED]:
            for text in (MISSED, *texts):
                self._outbox.put(Reply(channel, [LogEntry("reply", text)], late=True), now)

    def _withdraw(self, target: str) -> list[Item]:
        self._spare.drop(target)
        fold = self._roster.fold
        same = [other for other in self._outbox.backlogs if fold(other) == fold(target)]
        for other in same:
            self._targets.held.pop(other, None)
        return [item for other in same for item in self._outbox.withdraw(other)]

    def _as_sent(self, target: str) -> str:
        """The server may spell it otherwise."""
        fold, sent = self._roster.fold, (line.target for line in self._delivery.unconfirmed)
        return next((one for one in sent if fold(one) == fold(target)), target)

    def _can_reach(self, target: str) -> bool:
        place = self._channels.places.get(target)
        return place is None or place.state in ("in", "arriving")

    def _can_speak(self, target: str) -> bool:
        waits = target in self._rechecks or target in self._targets.held
        return self._can_reach(target) and not waits

    def _reachable(self) -> list[str]:
        return list(filter(self._can_speak, self._outbox.backlogs))

    def _most_lines(self, target: str, now: float) -> float:
        """The target's share of the lines that can be sent before its round is overdue."""
        backlogs = self._outbox.backlogs
        if not self._interval or (since := backlogs[target].fight_since) is None:
            return math.inf
        late = backlogs[target].items[0].reply.late
        deadline = since + self._interval * (_INTERVALS_IF_LATE if late else _INTERVALS_FOR_A_ROUND)
        rivals = sum(not backlogs[other].only_asides for other in self._reachable())
        return max(1, self._pace.lines_until(now, deadline) // max(1, rivals))

    def _speak(self, target: str, nick: str, most_lines: float, now: float) -> None:
        room = MAX_LINE_BYTES - size(f":{nick}! PRIVMSG {target} :") - _LONGEST_USERHOST
        place = self._channels.places.get(target)
        styled = place is None or place.allows_styles
        self._send_line(self._outbox.take(target, room, most_lines, styled), now)

    def _send_line(self, line: Line, now: float) -> None:
        self._just_rechecked.discard(line.target)
        if line.text:
            self._send(f"{line.verb} {line.target} :{line.text}")
            self._targets.wrote_to(line.target)
        # Any line to a channel may be the one that its filter refuses.
        matters = line.receipts or line.unstored or line.target in self._channels.places
        if trusted := self._delivery.sent(line, now, matters=bool(matters)):
            self.told += trusted.receipts
