"""From a line that someone said to the replies. It commits first and speaks second."""

import logging
from collections.abc import Callable, Sequence
from functools import cache, partial

from ircbot.engine.kernel.dice import Dice
from ircbot.engine.refusal import GameFault, Refusal
from ircbot.referee.builtin import full_router
from ircbot.referee.commands.call import Call
from ircbot.referee.commands.chain import Chain, DiceStand
from ircbot.referee.commands.interpreter import is_numbers, obey
from ircbot.referee.commands.plugin import Plugin
from ircbot.referee.fights import absence
from ircbot.referee.fights.clocks import Clocks
from ircbot.referee.fights.open_table import OpenTable
from ircbot.referee.people.identities import Identities
from ircbot.referee.people.network import Network, Reply, Speaker
from ircbot.referee.services import Services
from ircbot.store import Change, Store, StoreError
from ircbot.text import fold, printable, wrap

_NO_CHANGE = Change()
_CLOCK = Speaker("the clock", "")
_log = logging.getLogger(__name__)


class Referee:
    def __init__(
        self,
        store: Store,
        plugins: list[Plugin],
        network: Network,
        new_dice: Callable[[str], Dice],
        *,
        now: Callable[[], float],
        wall_time: Callable[[], float],
        prefix: str = "!",
        admins: Sequence[str] = (),
        web_url: str = "",
    ) -> None:
        """`new_dice` is called once for each channel."""
        self._router = full_router(plugins, prefix)
        self._identities = Identities(store.people(), network)
        self._services = Services(
            store=store,
            network=network,
            identities=self._identities,
            games=self._router.games,
            dice_of=cache(new_dice),
            is_command=self._router.knows,
            admins=admins,
            web_url=web_url,
        )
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
            call = self._call(speaker, channel, private)
            replies = self._attempt(call, "(returns)", _welcome_back)
        line = self._router.without_prefix(text)
        if private or line or is_numbers(text):
            call = self._call(speaker, channel, private)
            replies += self._attempt(call, text, partial(obey, self._router, text, line))
        return replies

    def identity(self, speaker: Speaker) -> str | None:
        """The speaker's lasting id, if they have ever sat at a table."""
        person = self._identities.recognise(speaker)
        return person.id if person else None

    def moved(self, speaker: Speaker, **address: str) -> None:
        """Someone has a new `nick` or `userhost`."""
        if person := self._identities.moved(speaker, **address):
            self._identities.remember(person)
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

    def _of_own_accord(self, channel: str, act: Callable[[OpenTable], None]) -> list[Reply]:
        def if_fighting(call: Call) -> None:
            if call.fighting:
                act(call.table)

        return self._attempt(self._call(_CLOCK, channel, False), "(time is up)", if_fighting)

    def _call(self, speaker: Speaker, channel: str, private: bool) -> Call:
        return Call(OpenTable(self._services, channel), speaker, private)

    def _attempt(self, call: Call, text: str, work: Callable[[Call], None]) -> list[Reply]:
        """Does the work as one transaction. If any of it fails, none of it happened."""
        try:
            work(call)
            change = call.table.conclude()
            for revision in change.revisions:
                revision.actor, revision.private = call.speaker.nick, call.private
                revision.input, revision.time = text, self._wall_time()
            if change != _NO_CHANGE:
                self._services.store.commit(change)
        except DiceStand as stop:
            table = OpenTable(self._services, call.channel, call.table.transaction.all_dice())
            again = Call(table, call.speaker, call.private)
            return self._attempt(again, text, partial(self._keep_dice, stop))
        except Exception as error:
            self._services.dice_of(call.channel).take_back()
            return self._apologise(call, error)
        self._services.dice_of(call.channel).keep()
        self._take_note(call.table, change)
        replies = call.table.speech.replies()
        if call.table.speech.quotes_user or self._router.prefix == "!":
            return replies
        return [reply._replace(text=self._router.with_own_prefix(reply.text)) for reply in replies]

    def _keep_dice(self, stop: DiceStand, call: Call) -> None:
        Chain(self._router, call, stop.line).run_first(stop.parts)
        call.table.transaction.dice.spend_rest()
        call.table.play_on()
        cause = self._cause(call, stop.cause, "That command failed.")
        call.reply(f"{cause} The dice stand, and the rest was not done." if stop.parts else cause)

    def _apologise(self, call: Call, error: Exception) -> list[Reply]:
        cause = self._cause(call, error, "That command failed, and nothing was changed.")
        target = call.speaker.nick if call.private else call.channel
        return [Reply(target, line) for line in wrap(self._router.with_own_prefix(cause))]

    def _cause(self, call: Call, error: Exception, failure: str) -> str:
        """What to tell the speaker. `failure` is for an error that is no refusal."""
        cause, nick = str(error), call.speaker.nick
        if isinstance(error, StoreError):
            _log.error("In %s: %s (%r)", call.channel, error, error.__cause__)
            cause += " Nothing was changed."
        elif isinstance(error, GameFault):
            owners = (p.name for p in self._router.plugins if p.game and p.game.id == error.game)
            cause = f"The plugin {next(owners, '') or error.game} has a fault. {error.cause}"
            _log.error("In %s: %s", call.channel, cause)
        elif not isinstance(error, Refusal):
            _log.error("A command failed in %s", call.channel or "private", exc_info=error)
            cause = f"{failure} The cause is in the bot's log."
        if call.private or call.speaker is _CLOCK:
            return cause
        return f"{nick}: {cause.replace(f'. {nick}: ', '. ')}"  # It may quote their prompt.

    def _take_note(self, table: OpenTable, change: Change) -> None:
        """Brings what is kept in memory in line with what is now stored."""
        for person in change.people:
            self._identities.remember(person)
        for channel, key in change.channels.items():
            self.on_channel(channel, key)
        if table.transaction.has_read_state:
            self._services.game_ids[table.channel] = table.state.game
            self._away[table.channel] = set(table.state.away)
            self._set_clock(table)

    def _set_clock(self, table: OpenTable) -> None:
        state, live = table.state, table.opened_fight
        if not state.fighting or not state.clock or state.clock_paused:
            self._clocks.stop(table.channel)
        elif live and (question := live.question):
            fight = live.state
            person = state.player_of(fight.units[question.unit])
            moment = (live.stored.number, fight.round, len(fight.agenda), question.kind, person)
            if person in state.away:
                self._clocks.stop(table.channel)
            else:
                self._clocks.watch(table.channel, (moment, question.unit), state.clock, self._now())

    def _is_away(self, speaker: Speaker, channel: str) -> bool:
        if channel and channel not in self._away:
            self._of_own_accord(channel, lambda table: None)
        away = self._away.setdefault(channel, set())
        person = self._identities.recognise(speaker) if away else None
        return person is not None and person.id in away

    def _addressed_table(self, speaker: Speaker, text: str) -> tuple[str, str]:
        """The channel that a private line is for. It is always one that the speaker is in."""
        shared = self._services.network.channels_of(speaker.nick)
        first, _, rest = text.partition(" ")
        if first.startswith(("#", "&")):
            return next((name for name in shared if fold(name) == fold(first)), ""), rest.strip()
        person = self._identities.recognise(speaker)
        if person and person.channel in shared:
            return person.channel, text
        likely = [channel for channel in shared if self._services.game_ids.get(channel)] or shared
        return (likely[0] if len(likely) == 1 else ""), text


def _welcome_back(call: Call) -> None:
    absence.welcome_back(call.table, call.me)
