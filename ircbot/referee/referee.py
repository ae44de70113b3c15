"""The referee's front: it hears lines, keeps the clocks, and gives back replies."""

import logging
import math
from collections.abc import Callable, Container, Sequence
from functools import cache, partial
from typing import Any

from ircbot.chat.call import Call
from ircbot.chat.commands import full_router
from ircbot.chat.interpreter import Weight, obey, obey_by_name, weigh
from ircbot.chat.loose_lines import after_nick, in_usual_form
from ircbot.chat.plugin import AnyPlugin, Plugin
from ircbot.chat.wording import words_for
from ircbot.engine.kernel.dice import Dice
from ircbot.referee.alarms import Alarms
from ircbot.referee.attempts import CLOCK, Attempts, Request
from ircbot.referee.discovery import loaders_of
from ircbot.referee.hearing import Hearing
from ircbot.referee.scheduling import Scheduler
from ircbot.store import Change, Person, Receipt, Revision, Store, StoreError
from ircbot.table.channel_dice import SPEAKER, ChannelDice
from ircbot.table.fights.clocks import Clocks, Countdown
from ircbot.table.fights.open_table import OpenTable
from ircbot.table.jobs import Job, Jobs, Outcome
from ircbot.table.log import untold
from ircbot.table.log.talk import TalkRecorder
from ircbot.table.operation import Operation, perform
from ircbot.table.operations import absence
from ircbot.table.people.network import ACTION, Network, Reply, Speaker, remark
from ircbot.table.services import Services
from ircbot.text import printable

#: Seconds between looks at a job that is running.
_JOB_POLL = 0.05
#: And at the store, for what other processes have written.
_STORE_POLL = 0.5
_log = logging.getLogger(__name__)


class Referee:
    def __init__(
        self,
        store: Store,
        plugins: Sequence[AnyPlugin],
        network: Network,
        new_dice: Callable[[str], Dice],
        *,
        now: Callable[[], float],
        wall_time: Callable[[], float],
        prefix: str = "!",
        admins: Sequence[str] = (),
        web_url: str = "",
        offers_prep: bool = True,
        networked: bool = False,
        processes: int | None = None,
    ) -> None:
        """`new_dice` is called once for each channel.

        If it is `networked`, long work is put off and done in slices, by `tick`.
        """
        self._router = full_router(plugins, prefix)
        self.scheduler = Scheduler(now, on_thread_end=store.close)
        store.checkpoint = self.scheduler.checkpoint
        readers = (one.read_dice for one in plugins if isinstance(one, Plugin))
        self._services = Services(
            store=store,
            network=network,
            games=self._router.games,
            dice_of=cache(lambda name: ChannelDice(new_dice(name))),
            words_for=words_for,
            is_command=self._router.knows,
            read_dice=next(filter(None, readers), None),
            checkpoint=self.scheduler.checkpoint,
            wall_time=wall_time,
            time_left=lambda channel: self._clocks.left(channel, now()),
            admins=admins,
            web_url=web_url,
            offers_prep=offers_prep,
            jobs=Jobs(in_background=networked),
            processes=processes,
            loaders=loaders_of(plugins),
        )
        self._identities = self._services.identities
        self._hearing = Hearing(self._router, self._services)
        patient = self.scheduler if networked else None
        self._attempts = Attempts(self._services, self._router, patient, self._take_note)
        self._talk = TalkRecorder(store)
        self._networked = networked
        self._now = now
        self._clocks, self._alarms = Clocks(), Alarms()
        #: Those in which we can speak now, each with whether it had a game when last we looked.
        self._present: dict[str, bool] = {}
        self._version, self._last_revision = store.version(), store.last_revision_id()
        self._next_look = -math.inf
        #: The serial up to which each player, by channel and id, has been told what they missed.
        self._caught_up: dict[tuple[str, str], int] = {}
        #: Ours, by which people may address us.
        self.nick = "MechaBot"
        #: Whether a reply with that owner is still to be sent.
        self.is_unsent: Callable[[str], bool] = lambda owner: False
        #: Told of each channel to join, with its key, or to leave, with None.
        self.on_channel: Callable[[str, str | None], None] = lambda channel, key: None

    @property
    def next_due(self) -> float:
        """When `tick` may next have something to do."""
        job_due = self._now() + _JOB_POLL if self._services.jobs else math.inf
        timers = self._clocks.next_due, self.scheduler.next_due, self._services.luck.next_due
        return min(*timers, self._alarms.next_due, job_due)

    @property
    def is_idle(self) -> bool:
        """Every line so far has had its answer."""
        return self.scheduler.is_idle and not self._services.jobs

    def weigh(self, speaker: Speaker, channel: str, text: str) -> Weight:
        """What a line seems to be, without running it. Its arguments are those of `hear`."""
        typed, text, private = text, printable(text).strip(), not channel
        if private:
            channel, text = self._hearing.addressed_table(speaker, text)
        text = self._hearing.as_command(speaker, channel, private, text, self.nick)
        if not private and self._hearing.is_talk(text, self.nick):
            return "command" if self._hearing.rolls_in(speaker, typed, channel) else "talk"
        text = in_usual_form(self._router, text, self.nick, private) or text
        fighting = self.identity(speaker) in self._hearing.glance(channel).fighters
        game = self._hearing.glance(channel).game if fighting else None
        return weigh(self._router, text, game)

    def hear(self, speaker: Speaker, channel: str, text: str, owner: str = "") -> list[Reply]:
        """Handles one line, said in a channel or, with a channel of "", in private."""
        typed, text, private = text, printable(text).strip(), not channel
        replies = self._follow_other_processes()
        if private:
            channel, text = self._hearing.addressed_table(speaker, text)
        text = self._hearing.as_command(speaker, channel, private, text, self.nick)
        if self._is_away(speaker, channel):
            told = self._caught_up.get((channel, self.identity(speaker) or ""), 0)
            work = _doing(absence.come_back(told))
            replies += self._submit(Request(speaker, channel, private, "(returns)", work))
        if private or not self._hearing.is_talk(text, self.nick):
            return replies + self._obey(speaker, channel, private, text, owner)
        is_action = typed.startswith(ACTION)
        words = text.partition(" ")[2] if is_action else text
        warnings = self._talk.hear(speaker, channel, words, self.is_unsent, is_action=is_action)
        replies += map(self._router.with_own_prefix_in, warnings)
        if rolls := self._hearing.rolls_in(speaker, typed, channel):
            replies += self._obey(speaker, channel, False, rolls, owner)
        return replies

    def store_waiting(self) -> None:
        """Call it before stopping."""
        self._talk.store_waiting()
        self._services.luck.store_waiting()

    def arrived(self, nick: str, channel: str, owner: str = "") -> list[Reply]:
        """Someone has joined. They must know if talk is stored, and a player what they missed."""
        replies, speaker = self._warning(nick, channel, owner), self._services.network.find(nick)
        if speaker and self._is_away(speaker, channel):
            work = _doing(absence.turn_up())
            replies += self._submit(Request(speaker, channel, False, "(returns)", work, owner))
        if (
            speaker
            and (person := self.identity(speaker) or "") in self._hearing.glance(channel).fighters
        ):
            catch_up = partial(self._catch_up, (channel, person))
            replies += self._submit(Request(speaker, channel, True, "(joins)", catch_up, owner))
        return replies

    def identity(self, speaker: Speaker) -> str | None:
        """The speaker's lasting id, if they have ever sat at a table."""
        person = self._identities.recognise(speaker)
        return person.id if person else None

    def last_called(self, nick: str) -> Person | None:
        """Whoever had that nick when they last sat at a table."""
        return self._identities.last_called(nick)

    def moved(self, speaker: Speaker, **address: Any) -> None:
        """Someone has a new `nick` or `userhost`."""
        try:
            if person := self._identities.moved(speaker, **address):
                self._identities.remember(person)
                self._services.store.commit(Change(people=[person]))
            self._talk.follow(speaker, speaker._replace(**address))
        except StoreError as error:
            _log.error("Could not store a change of address: %s", error)

    def resume(self, channel: str) -> list[Reply]:
        """We can hear and speak in the channel again, so its fight and its clock go on."""
        self._present[channel] = bool(self._hearing.glance(channel).game)
        restated = self._submit(_of_own_accord(channel, absence.restate())._replace(aside=True))
        if self._hearing.glance(channel).lobby_due:
            restated += self._submit(_for_the_lobby(channel, is_resuming=True))
        return restated + self._warning(channel, channel)  # Some may have joined in the meantime.

    def channels_by_activity(self) -> list[str]:
        return self._services.store.channels_by_activity()

    def missed(self, channel: str, on_their_way: Container[Receipt]) -> list[Reply]:
        """What is stored as untold at a table, but for what is already being sent."""
        try:
            revisions = self._services.store.untold(channel)
        except StoreError as error:
            _log.error("Could not read what %s has missed: %s", channel, error)
            return []
        return self._told(channel, revisions, on_their_way, untold.MISSED)

    def loaded_meanwhile(self, channel: str, since: int = 0) -> list[Reply]:
        """What the prep page or the command line has done there, after that revision."""
        news = [one for one in self._services.store.untold(channel, since) if one.from_outside]
        return self._told(channel, news, (), heading="")

    def _told(
        self,
        channel: str,
        revisions: list[Revision],
        on_their_way: Container[Receipt],
        heading: str,
    ) -> list[Reply]:
        reach, now = partial(self._identities.reach, channel=channel), self._services.wall_time()
        replies, stale = untold.missed(revisions, on_their_way, reach, now, heading)
        if not self._networked:  # What the console prints has been heard.
            stale += (receipt for reply in replies for receipt in reply.receipts if receipt)
        self.mark_told(stale)
        return list(map(self._router.with_own_prefix_in, replies))

    def mark_told(self, receipts: Sequence[Receipt]) -> bool:
        """False if the store cannot be written just now."""
        try:
            if receipts:
                self._services.store.mark_told(receipts)
        except StoreError:
            return False
        return True

    def start_clocks(self, is_unsent: Callable[[str], bool] = lambda channel: False) -> None:
        """Those that are set, but for channels whose question is still to be sent."""
        for channel in list(self._clocks.unstarted):
            if not is_unsent(channel):
                self._clocks.start(channel, self._now())

    def hold_clock(self, channel: str) -> None:
        """Its question may not have arrived, so nobody's time runs until that is sent again."""
        self._clocks.hold(channel, self._now())

    def suspend(self, channel: str) -> None:
        """Nobody in the channel can reach us, so nobody's time runs."""
        self._clocks.stop(channel)
        self._alarms.set(channel, None)
        self._present.pop(channel, None)

    def tick(self) -> list[Reply]:
        """Call it on every turn of the loop."""
        self._talk.store_waiting()
        if self._services.luck.next_due <= self._now():
            self._services.luck.store_waiting()
        replies = []
        if self._now() >= self._next_look:
            self._next_look, replies = self._now() + _STORE_POLL, self._follow_other_processes()
            self._services.store.wipe_forgotten()
        for channel, reminded in self._clocks.due(self._now()):
            # The answer may be among the lines that are waiting. The clock will strike again.
            if not self.scheduler.waiting(channel):
                act = absence.time_out() if reminded else absence.remind()
                replies += self._submit(_of_own_accord(channel, act))
        for channel in self._alarms.ringing(self._now()):
            replies += self._submit(_for_the_lobby(channel, is_resuming=False))
        return replies + self._services.jobs.answer_finished() + self.scheduler.take_turn()

    def _obey(
        self, speaker: Speaker, channel: str, private: bool, text: str, owner: str
    ) -> list[Reply]:
        how, line = obey, self._router.without_prefix(text)
        if not (line and self._router.knows(line)):
            how = obey if after_nick(text, self.nick) is None else obey_by_name
            text = in_usual_form(self._router, text, self.nick, private) or text
            line = self._router.without_prefix(text)
        request = Request(
            speaker, channel, private, text, partial(how, self._router, text, line), owner
        )
        if line and not private and (linked := self._hearing.linked_table(channel, line)):
            request = request._replace(channel=linked, side=channel)
        replies = self._submit(request)
        return replies if self._networked else replies + self._services.jobs.answer_finished()

    def _count_luck(self, request: Request, table: OpenTable) -> None:
        """A stranger's dice go by their nick."""
        dice, now = self._services.dice_of(table.channel).public, self._now()
        stranger = self._services.network.fold(request.speaker.nick)
        people = {SPEAKER: self.identity(request.speaker) or stranger}
        people |= table.opened_fight.players() if table.opened_fight else {}
        for (roller, sides), counts in dice.items():
            if roller in people:
                self._services.luck.count((table.channel, people[roller], sides), counts, now)

    def _catch_up(self, player: tuple[str, str], call: Call) -> None:
        """A phone joins many times a day, and is told each thing once."""
        perform(call, absence.catch_up(self._caught_up.get(player, 0)))
        self._caught_up[player] = call.table.transaction.serial

    def _warning(self, target: str, channel: str, owner: str = "") -> list[Reply]:
        text = self._router.with_own_prefix(self._talk.warning(channel))
        return [remark(target, text, owner)._replace(aside=True)] if text else []

    def _submit(self, request: Request) -> list[Reply]:
        work = partial(self._attempts.make, request)
        if not self._networked:
            return work()
        return self.scheduler.submit(request.channel, request.owner, work)

    def _finish_job(self, request: Request, job: Job[Any], result: Outcome[Any]) -> list[Reply]:
        return self._submit(
            request._replace(work=lambda call: perform(call, job.then(result.result())))
        )

    def _take_note(self, request: Request, table: OpenTable, change: Change) -> None:
        """Brings what is kept in memory in line with what is now stored."""
        if job := table.job:
            finish = partial(self._finish_job, request, job)
            self._services.jobs.start(table.channel, job.work, finish)
        elif table.work_ahead:
            self._services.jobs.start_ahead(table.work_ahead)
        self._talk.take_note(table.channel, change)
        for revision in change.revisions:  # Our own need not be read back as another's news.
            self._last_revision += revision.id == self._last_revision + 1
        for person in change.people:
            self._identities.remember(person)
        if self._services.dice_of(table.channel).public:
            self._count_luck(request, table)
        for channel, key in change.channels.items():
            self.on_channel(channel, key)
        if change.revisions or change.seal:
            state = table.state if change.revisions else None
            self._services.glances.take_note(table.channel, state, change)
            if table.channel in self._present:
                self._present[table.channel] = bool(self._hearing.glance(table.channel).game)
        if table.transaction.has_read_state:
            self._set_clock(table)

    def _follow_other_processes(self) -> list[Reply]:
        """Forgets all that one may have made stale, and tells each channel what it did there."""
        store, replies = self._services.store, list[Reply]()
        try:
            if (version := store.version()) == self._version:
                return replies
            changed = store.channels_changed_since(since := self._last_revision)
            for person in store.people():
                self._identities.remember(person)
            self._version, self._last_revision = version, max([since, *changed.values()])
            self._services.glances.forget()
            self._talk.forget()
            for channel in changed.keys() & self._present.keys():
                replies += self.loaded_meanwhile(channel, since)
                if self._hearing.glance(channel).game and not self._present[channel]:
                    replies += self.resume(channel)  # A campaign has been imported.
        except StoreError as error:
            _log.debug("Could not look for other processes' changes: %s", error)
        return replies

    def _set_clock(self, table: OpenTable) -> None:
        state, live, due = table.state, table.opened_fight, table.state.lobby.due
        if table.channel in self._present:
            self._alarms.set(table.channel, due and self._now() + due - self._services.wall_time())
        if state.fighting and not live:
            return
        if not live or not (timed := live.timed()):
            self._clocks.stop(table.channel)
            return
        spent = max(0, self._services.wall_time() - state.wait.since) if state.wait else 0
        countdown = Countdown(*timed, spent, state.extra_time.get(timed[0], 0))
        self._clocks.watch(table.channel, countdown, self._now())

    def _is_away(self, speaker: Speaker, channel: str) -> bool:
        away = self._hearing.glance(channel).away
        return bool(away) and self.identity(speaker) in away


def _of_own_accord(channel: str, operation: Operation) -> Request:
    return Request(CLOCK, channel, False, "(time is up)", _doing(operation))


def _for_the_lobby(channel: str, *, is_resuming: bool) -> Request:
    from ircbot.table.operations import lobby  # Only a bot that has such a table pays for it.

    return _of_own_accord(channel, lobby.resume() if is_resuming else lobby.keep_time())


def _doing(operation: Operation) -> Callable[[Call], object]:
    return lambda call: perform(call, operation)
