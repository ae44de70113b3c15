"""Which lines are run, when their speaker or their channel has had more than a share."""

from collections.abc import Callable

from ircbot.chat.interpreter import Weight
from ircbot.net.sender import Sender
from ircbot.net.throttle import Throttle
from ircbot.referee.referee import Referee
from ircbot.table.log.brief import FIGHT_KINDS
from ircbot.table.people.network import Reply, Speaker, remark
from ircbot.text import size

#: With more than this waiting, a person's commands are turned away, and with twice it their orders.
PERSON_BYTES = 2400
#: Lines that may wait for one table's long work.
MOST_WAITING = 100
#: A command counts once more for each this many bytes of answer, and seconds of work.
_BYTES_IN_A_COMMAND, _SECONDS_IN_A_COMMAND = 80, 0.1
_MOST_WARNED = 1000

_TOO_FAST = "That is too fast. I skip your commands until you slow down."
_BEHIND = "I am behind with my replies here, and skip all but orders until I catch up."
_ORDER_SKIPPED = "That was too fast, so your order was NOT taken. Give it again in a moment."
_EDIT_NOT_RUN = "An edited line is NOT run. If you mean it, send it as a new message."
_ORDER_ALONE = "I am behind, so that line was NOT taken. Give your order on a line of its own."


class Admission:
    def __init__(
        self, referee: Referee, sender: Sender, interval: float, now: Callable[[], float]
    ) -> None:
        self._referee, self._sender, self._now = referee, sender, now
        self._limited = interval > 0
        self._commands = Throttle(interval)
        #: Orders are counted apart, so that asking for help never costs anyone a turn.
        self._orders = Throttle(interval)
        #: The people and channels that have been told of a flood, since it began.
        self._warned: dict[str, None] = {}
        referee.scheduler.on_work = self._charge_work
        referee.is_unsent = sender.has_reply_of

    def hear(self, speaker: Speaker, channel: str, text: str) -> list[Reply]:
        if not self._limited:
            return self._referee.hear(speaker, channel, text)
        weight = self._referee.weigh(speaker, channel, text)
        if weight == "talk":
            return self._referee.hear(speaker, channel, text)
        user, now = self._user(speaker), self._now()
        if self._commands.is_rested(user, now) and not self._sender.bytes_of(user):
            self._warned.pop(user, None)
        if not self._is_behind(channel):
            self._warned.pop(channel, None)
        if refusal := self._refusal(user, channel, weight):
            return self._turn_away(speaker, user, channel, weight, refusal)
        replies = self._referee.hear(speaker, channel, text, user)
        if replies or weight != "unknown":
            (self._orders if weight == "orders" else self._commands).charge(user, 1, now)
        return replies

    def hear_while_muted(self, speaker: Speaker, channel: str, text: str) -> list[Reply]:
        weight = self._referee.weigh(speaker, channel, text)
        if weight in ("orders", "mixed"):
            words = f"I cannot speak in {channel}. Give me voice. Your order was NOT taken."
            return self._once_waiting(speaker.nick, words, self._user(speaker))
        if weight == "command" and self._first_warning(f"muted {channel}"):
            return [remark(speaker.nick, f"I cannot speak in {channel}. Give me voice.")]
        return []

    def hear_edit(self, speaker: Speaker, channel: str, text: str) -> list[Reply]:
        """It is never run, or a bad roll could be edited into a second one."""
        if self._referee.weigh(speaker, channel, text) in ("talk", "unknown"):
            return []
        words = f"{speaker.nick}: {_EDIT_NOT_RUN}"
        return self._once_waiting(channel or speaker.nick, words, self._user(speaker))

    def arrived(self, speaker: Speaker, channel: str) -> list[Reply]:
        """Joining over and over is a flood like any other."""
        user, now = self._user(speaker), self._now()
        if self._limited and (self._sender.bytes_of(user) or not self._commands.allows(user, now)):
            return []
        return self._referee.arrived(speaker.nick, channel, user)

    def unmuted(self, channel: str) -> None:
        self._warned.pop(f"muted {channel}", None)

    def say(self, replies: list[Reply]) -> None:
        """A long answer counts against whoever asked for it."""
        for reply in replies if self._limited else ():
            answer = sum(size(one.text) for one in reply.entries if one.kind not in FIGHT_KINDS)
            if reply.owner and answer > _BYTES_IN_A_COMMAND:
                self._commands.charge(reply.owner, answer / _BYTES_IN_A_COMMAND - 1, self._now())
        self._sender.say(replies, self._now())

    def _charge_work(self, user: str, seconds: float) -> None:
        if user and self._limited:
            self._commands.charge(user, seconds / _SECONDS_IN_A_COMMAND, self._now())

    def _user(self, speaker: Speaker) -> str:
        """Never the nick, which costs nothing to change."""
        return self._referee.identity(speaker) or speaker.account or speaker.userhost

    def _is_behind(self, channel: str) -> bool:
        crowded = self._referee.scheduler.waiting(channel) >= MOST_WAITING
        return crowded or self._sender.is_full(channel)

    def _refusal(self, user: str, channel: str, weight: Weight) -> str:
        now, waiting = self._now(), self._sender.bytes_of(user)
        if weight == "orders":
            allowed = self._orders.allows(user, now) and waiting <= 2 * PERSON_BYTES
            return "" if allowed else _TOO_FAST
        if not self._commands.allows(user, now) or waiting > PERSON_BYTES:
            return _TOO_FAST
        return _BEHIND if self._is_behind(channel) else ""

    def _turn_away(
        self, speaker: Speaker, user: str, channel: str, weight: Weight, refusal: str
    ) -> list[Reply]:
        """Silence would tell a player that their order was accepted, so they are always told."""
        target = channel or speaker.nick
        if weight in ("orders", "mixed"):
            words = _ORDER_SKIPPED if weight == "orders" else _ORDER_ALONE
            return self._once_waiting(target, f"{speaker.nick}: {words}", user)
        if weight == "command" and self._first_warning(user if refusal == _TOO_FAST else channel):
            return [remark(target, f"{speaker.nick}: {refusal}")]
        return []

    def _once_waiting(self, target: str, text: str, user: str) -> list[Reply]:
        """One that is still to be sent answers for all the lines before it."""
        owner = f"warning {user}"
        return [] if self._sender.bytes_of(owner) else [remark(target, text, owner)]

    def _first_warning(self, who: str) -> bool:
        first = who not in self._warned
        self._warned[who] = None
        if len(self._warned) > _MOST_WARNED:
            del self._warned[next(iter(self._warned))]
        return first
