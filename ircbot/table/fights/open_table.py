"""A table, opened for one transaction by a line of chat, the clock or anything else."""

from collections.abc import Sequence
from typing import Any

from ircbot.engine.kernel.fight import Fight, Unit
from ircbot.engine.kernel.filing import FiledRoll
from ircbot.engine.refusal import Refusal
from ircbot.store import Change, LogEntry
from ircbot.table.contents.sheets import TableSheets
from ircbot.table.contents.state import StoredFight, Table, Wait
from ircbot.table.contents.transaction import Transaction
from ircbot.table.fights.clocks import LONG_CLOCK
from ircbot.table.fights.live import LiveFight
from ircbot.table.fights.narration import entry_about
from ircbot.table.jobs import Job
from ircbot.table.log.speech import Speech
from ircbot.table.people.members import Members
from ircbot.table.services import Services


class OpenTable:
    def __init__(
        self, services: Services, channel: str, dice: Sequence[FiledRoll] = (), owner: str = ""
    ) -> None:
        self.services = services
        self.channel = channel
        self.transaction = Transaction(services, channel, dice)
        self.speech = Speech(channel, owner)
        self.members = Members(services.identities, services.network, channel)
        #: The fight, once something has asked for it. It stays here if it then ends.
        self.opened_fight: LiveFight | None = None
        #: It starts once the line has been accepted.
        self.job: Job[Any] | None = None
        self._sheets: dict[str, TableSheets] = {}

    @property
    def state(self) -> Table:
        return self.transaction.state

    @property
    def fighting(self) -> bool:
        return self.state.fighting

    @property
    def setting_up(self) -> bool:
        """This line has called a fight, whose first round has yet to begin."""
        return self.opened_fight is not None and self.opened_fight.is_new

    @property
    def sheets(self) -> TableSheets:
        game = self.transaction.require_game()
        if game.id not in self._sheets:
            self._sheets[game.id] = TableSheets(self.transaction, game)
        return self._sheets[game.id]

    @property
    def fight(self) -> LiveFight:
        """The one that is on."""
        game, stored = self.transaction.require_game(), self.state.fight
        if not stored or not stored.running:
            raise Refusal("No fight is on. The GM starts one with !fight A vs B.")
        if not (live := self.opened_fight):
            live = self.open_fight(stored, stored.open(game))
            live.follow_rules()
        return live

    def announce(self, *texts: str, about: Sequence[Unit] = ()) -> None:
        """`about` are units of the fight that is on, whose players will find it in a recap."""
        for text in texts:
            entry = entry_about(about, self.state, "notice", text) if about else None
            self.speech.say(entry or LogEntry("notice", text))

    def start_later(self, job: Job[Any]) -> None:
        self.services.jobs.check_free(self.channel)
        if self.job:
            raise Refusal("A line holds one simulation.")
        self.job = job

    def play_on(self) -> None:
        """Plays the fight on from whatever has been changed in it."""
        if self.opened_fight and self.fighting:
            self.opened_fight.play_on()

    def replace_fight(self, fight: Fight[Any] | None) -> None:
        """What has been played of the last fight becomes a revision of its own."""
        if self.opened_fight:
            self._end_revision()
        self.opened_fight = self.state.fight = None
        if fight:
            number = self.transaction.next_fight_number()
            self.state.fight = StoredFight(number, running=True, machines={})
            self.open_fight(self.state.fight, fight)

    def conclude(self) -> Change:
        """All that there is to store."""
        change = self.transaction.change
        if self.transaction.has_read_state or (
            self.transaction.dice.thrown and self.transaction.game_id
        ):
            self.play_on()
            self._keep_wait()
            self._end_revision()
        change.people += self.members.to_store(strangers=change != Change())
        return change

    def open_fight(self, stored: StoredFight, fight: Fight[Any]) -> LiveFight:
        parts = self.transaction, self.sheets, self.speech, self.members
        self.opened_fight = LiveFight(stored, fight, *parts)
        return self.opened_fight

    def _keep_wait(self) -> None:
        if not self.opened_fight:
            return
        question, seconds = self.opened_fight.timed() or ("", 0)
        if seconds < LONG_CLOCK:
            self.state.wait = None
        # A mere look at a fight from an earlier release must not become a step for `!undo`.
        elif (
            not self.state.wait or self.state.wait.question != question
        ) and self.transaction.has_changed:
            self.state.wait = Wait(question, self.services.wall_time())

    def _end_revision(self) -> None:
        self.transaction.end_revision(self.speech.take_entries(), self.opened_fight is not None)
