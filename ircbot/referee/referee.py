"""From a line that someone said to the replies. It commits first and speaks second."""

import logging
import re
from collections.abc import Callable, Sequence

from ircbot.engine.kernel.dice import Dice
from ircbot.engine.refusal import Refusal
from ircbot.referee.builtin import board, help, odds
from ircbot.referee.commands.call import Call, Services
from ircbot.referee.commands.plugin import Plugin
from ircbot.referee.commands.router import Router
from ircbot.referee.fights import absence
from ircbot.referee.fights.clocks import Clocks
from ircbot.referee.people.identities import People
from ircbot.referee.people.network import Network, Reply, Speaker
from ircbot.store import Change, Store, StoreError
from ircbot.text import fold, keyboard, printable, wrap

MAX_INPUT = 1000
BUILT_IN = (odds.PLUGIN, board.PLUGIN, help.PLUGIN)

_BARE_NUMBERS = re.compile(r"[0-9]{1,3}(?:[ ,]+[0-9]{1,3})*[.!]?")
_CLOCK = Speaker("the clock", "")
_log = logging.getLogger(__name__)


class Referee:
    def __init__(
        self,
        store: Store,
        plugins: list[Plugin],
        network: Network,
        dice: Dice,
        *,
        now: Callable[[], float],
        wall_time: Callable[[], float],
        prefix: str = "!",
        admins: Sequence[str] = (),
        web_url: str = "",
    ) -> None:
        self._router = Router([*plugins, *BUILT_IN], prefix)
        self._people = People(store.people(), network)
        self._services = Services(store, network, self._people, self._router, dice, admins, web_url)
        self._now = now
        self._wall_time = wall_time
        self._clocks = Clocks()
        self._away: dict[str, set[str]] = {}
        #: Told of each channel to join, with its key, or to leave, with None.
        self.on_channel: Callable[[str, str | None], None] = lambda channel, key: None

    @property
    def next_due(self) -> float:
        """When `tick` may next have something to do."""
        return self._clocks.next_due

    def is_command(self, text: str) -> bool:
        line = self._router.without_prefix(printable(text).strip())
        return line is not None and self._router.knows(line)

    def hear(self, speaker: Speaker, channel: str, text: str) -> list[Reply]:
        """Handles one line, said in a channel or, with a channel of "", in private."""
        text, private = printable(text).strip(), not channel
        if private:
            channel, text = self._addressed_table(speaker, text)
        replies = []
        if self._is_away(speaker, channel):
            call = Call(self._services, speaker, channel, private)
            replies = self._attempt(call, "(returns)", absence.welcome_back)
        if private or self._router.without_prefix(text) or _is_numbers(text):
            call = Call(self._services, speaker, channel, private)
            replies += self._attempt(call, text, lambda call: self._obey(call, text))
        return replies

    def identity(self, speaker: Speaker) -> str | None:
        """The speaker's lasting id, if they have ever sat at a table."""
        person = self._people.recognise(speaker)
        return person.id if person else None

    def moved(self, speaker: Speaker, **address: str) -> None:
        """Someone has a new `nick` or `userhost`."""
        if person := self._people.moved(speaker, **address):
            self._people.remember(person)
            try:
                self._services.store.commit(Change(people=[person]))
            except StoreError as error:
                _log.error("Could not store a change of address: %s", error)

    def resume(self, channel: str) -> list[Reply]:
        """We can hear and speak in the channel again, so its fight and its clock go on."""
        return self._of_own_accord(channel, absence.restate)

    def suspend(self, channel: str) -> None:
        """Nobody in the channel can reach us, so nobody's time runs."""
        self._clocks.stop(channel)

    def tick(self) -> list[Reply]:
        return [
            reply
            for channel, reminded in self._clocks.due(self._now())
            for reply in self._of_own_accord(
                channel, absence.time_out if reminded else absence.remind
            )
        ]

    def _of_own_accord(self, channel: str, act: Callable[[Call], None]) -> list[Reply]:
        def if_fighting(call: Call) -> None:
            if call.table.fighting:
                act(call)

        return self._attempt(
            Call(self._services, _CLOCK, channel, False), "(time is up)", if_fighting
        )

    def _obey(self, call: Call, text: str) -> None:
        router = self._router
        line = router.without_prefix(text)
        if line is None:
            line = self._shorthand(call, text) or (text if call.private else "")
        elif not router.knows(line):
            line = self._shorthand(call, line) or line
            if not router.knows(line) and (hint := router.suggestion(line, call.game_id)):
                raise Refusal(hint)
        if router.knows(line):
            if len(line) > MAX_INPUT:
                raise Refusal(f"A line holds at most {MAX_INPUT} characters.")
            router.run(call, line)
            if call.private and call.open_bout:
                call.settle()
                call.reply("" if call.speech.has_told(call.speaker.nick) else "Noted.")

    def _shorthand(self, call: Call, text: str) -> str | None:
        if not (game := call.game_id):
            return None
        plugins = (p for p in self._router.plugins if not p.game or p.game.id == game)
        lines = (plugin.shorthand(call, text) for plugin in plugins if plugin.shorthand)
        return next(filter(None, lines), None)

    def _attempt(self, call: Call, text: str, work: Callable[[Call], None]) -> list[Reply]:
        """Does the work as one transaction. If any of it fails, none of it happened."""
        try:
            work(call)
            change = call.conclude(text, self._wall_time())
            if change:
                self._services.store.commit(change)
        except Exception as error:
            call.dice.take_back()
            return self._apologise(call, error)
        call.dice.keep()
        self._take_note(call, change)
        replies = call.speech.replies()
        if call.quotes_user or self._router.prefix == "!":
            return replies
        return [reply._replace(text=self._router.with_own_prefix(reply.text)) for reply in replies]

    def _apologise(self, call: Call, error: Exception) -> list[Reply]:
        cause = str(error)
        if isinstance(error, StoreError):
            _log.error("In %s: %s (%r)", call.channel, error, error.__cause__)
            cause += " Nothing was changed."
        elif not isinstance(error, Refusal):
            _log.error("A command failed in %s", call.channel or "private", exc_info=error)
            cause = "That command failed, and nothing was changed. The cause is in the bot's log."
        nick = call.speaker.nick
        if not call.private and call.speaker is not _CLOCK:
            cause = f"{nick}: {cause.replace(f'. {nick}: ', '. ')}"  # It may quote their prompt.
        lines = wrap(self._router.with_own_prefix(cause))
        return [Reply(nick if call.private else call.channel, line) for line in lines]

    def _take_note(self, call: Call, change: Change | None) -> None:
        """Brings what is kept in memory in line with what is now stored."""
        if change:
            for person in change.people:
                self._people.remember(person)
            for channel, key in change.channels.items():
                self.on_channel(channel, key)
        if call.has_read_table:
            self._services.games[call.channel] = call.table.game
            self._away[call.channel] = set(call.table.away)
            self._set_clock(call)

    def _set_clock(self, call: Call) -> None:
        table, bout = call.table, call.open_bout
        if not table.fighting or not table.clock or table.clock_paused:
            self._clocks.stop(call.channel)
        elif bout and (question := bout.question):
            fight = bout.fight
            person = table.player_of(fight.units[question.unit])
            moment = (bout.stored.number, fight.round, len(fight.agenda), question.kind, person)
            if person in table.away:
                self._clocks.stop(call.channel)
            else:
                self._clocks.watch(call.channel, (moment, question.unit), table.clock, self._now())

    def _is_away(self, speaker: Speaker, channel: str) -> bool:
        if channel and channel not in self._away:
            self._of_own_accord(channel, lambda call: None)
        away = self._away.setdefault(channel, set())
        person = self._people.recognise(speaker) if away else None
        return person is not None and person.id in away

    def _addressed_table(self, speaker: Speaker, text: str) -> tuple[str, str]:
        """The channel that a private line is for. It is always one that the speaker is in."""
        shared = self._services.network.channels_of(speaker.nick)
        first, _, rest = text.partition(" ")
        if first.startswith(("#", "&")):
            return next((name for name in shared if fold(name) == fold(first)), ""), rest.strip()
        person = self._people.recognise(speaker)
        if person and person.channel in shared:
            return person.channel, text
        likely = [channel for channel in shared if self._services.games.get(channel)] or shared
        return (likely[0] if len(likely) == 1 else ""), text


def _is_numbers(text: str) -> bool:
    return text[:1].isdigit() and bool(_BARE_NUMBERS.fullmatch(keyboard(text)))
