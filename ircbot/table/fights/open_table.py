"""A table, opened for one transaction by a line of chat, the clock or anything else."""

from collections.abc import Callable, Container, Iterable, Sequence
from typing import Any

from ircbot.engine import Fight, Refusal, Sheet, Unit
from ircbot.engine.kernel.filing import FiledRoll
from ircbot.engine.kernel.game import AnyGame
from ircbot.sheets.secrets import Id, id_of
from ircbot.store import Change, EntryKind, LogEntry, Reader
from ircbot.table.contents.state import StoredFight, Table, Wait
from ircbot.table.contents.things import Counter, Thing
from ircbot.table.facts import Fact, Figures, Topic
from ircbot.table.fights.clocks import LONG_CLOCK
from ircbot.table.fights.debriefing import after_a_job, debrief, what_is_next
from ircbot.table.fights.live import LiveFight
from ircbot.table.fights.narration import entry_about
from ircbot.table.fights.settling import settle
from ircbot.table.jobs import Job
from ircbot.table.log.speech import Speech, in_character
from ircbot.table.log.upkeep import UPKEEP
from ircbot.table.people.members import Members
from ircbot.table.services import Services
from ircbot.table.sheets import TableSheets
from ircbot.table.transaction import Transaction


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
        #: The same, for work that will probably be asked for.
        self.work_ahead: Callable[[], object] | None = None
        #: Something has been done that is more than a look. Without that, nothing is stored.
        self.has_acted = False
        #: What only the GMs may hear. A process that is no running bot must store it for them.
        self.for_the_gms: list[str] = []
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
        return self.sheets_of(self.transaction.require_game())

    def sheets_of(self, game: AnyGame) -> TableSheets:
        if game.id not in self._sheets:
            self._sheets[game.id] = TableSheets(self.transaction, game)
        return self._sheets[game.id]

    @property
    def fight(self) -> LiveFight:
        """The one that is on."""
        game, stored = self.transaction.require_game(), self.state.fight
        if not stored or not stored.running:
            how = "The GM starts one."
            if self.state.runs_itself or self.state.campaign.season_on:
                how = self.services.words_for(what_is_next(self.state, self.sheets), "")
            raise Refusal(f"No fight is on. {how}")
        if not (live := self.opened_fight):
            live = self.open_fight(stored, stored.open(game))
            live.follow_rules()
        return live

    def secrets_among(self, topics: Iterable[Topic], also: Container[Id] = ()) -> set[Id]:
        """The ids of those that the table may not hear of, and of those in `also`."""
        found: set[Id] = set()
        for topic in topics:
            if isinstance(topic, Figures) and topic.of.is_secret:
                found.add((Unit, str(topic.of.id)))
            elif isinstance(topic, Sheet) and (
                id_of(topic) in also or self.sheets.secrets.has(topic)
            ):
                found.add(id_of(topic))
            elif isinstance(topic, Thing) and self._is_secret(topic):
                found.add((type(topic), topic.id))
        return found

    def _is_secret(self, thing: Thing) -> bool:
        """One whose fighter is of another game, or has left the library, stays out of sight."""
        if thing.secret or not thing.fighter or not self.state.game:
            return thing.secret or bool(thing.fighter)
        return not (sheet := self.sheets.with_fighter_id(thing.fighter)) or self.sheets.secrets.has(
            sheet
        )

    def tell(self, fact: Fact) -> None:
        """For what is nobody's doing. Only the GMs hear of a secret."""
        words = self.services.words_for(fact, "")
        if fact.logged_as == "speech":
            self.speech.say(*in_character("", words))
        elif not self.secrets_among(fact.about):
            self.announce_fact(fact, words)
        else:
            self.for_the_gms.append(words)
            for nick in filter(None, map(self.members.reach, self.state.gms)):
                self.speech.aside(nick, words)

    def announce_fact(self, fact: Fact, words: str) -> None:
        self.announce(words, about=fact.about, kind=fact.logged_as, is_upkeep=fact.kind in UPKEEP)

    def announce(
        self,
        *texts: str,
        about: Iterable[Topic] = (),
        kind: EntryKind = "notice",
        is_upkeep: bool = False,
    ) -> None:
        """The players of the units that it is `about` will find it in a recap."""
        units = [one for one in about if isinstance(one, Unit)]
        for text in texts:
            entry = entry_about(units, self.state, kind, text) if units else LogEntry(kind, text)
            entry.is_upkeep = is_upkeep
            self.speech.say(entry)

    def whisper(self, person: str, text: str) -> bool:
        """Tells someone in private, if they are here to be told."""
        if nick := self.members.reach(person):
            self.speech.say(LogEntry("notice", text, reader=Reader(nick, person)))
        return nick is not None

    def start_later(self, job: Job[Any]) -> None:
        self.services.jobs.check_free(self.channel)
        if self.job:
            raise Refusal("A line holds one simulation.")
        self.job = job

    def play_on(self) -> None:
        """Plays the fight on from whatever has been changed in it."""
        if (live := self.opened_fight) and self.fighting:
            live.play_on()
            if live.state.over:
                self._wind_up(live)

    def _wind_up(self, live: LiveFight) -> None:
        outcome, campaign = live.outcome(), self.transaction.campaign
        for fact in settle(outcome, live.stored.number, self.transaction, self.sheets):
            self.tell(fact)
            if fact.kind == "changed":
                live.stored.changed = self.services.words_for(fact, "")
        if live.stored.is_job:
            facts = after_a_job(outcome, self.state, self.sheets)
        elif self.state.runs_itself:
            facts = debrief(outcome, self.state, self.sheets, self.members, self.services)
        else:
            facts = iter(())
        for fact in facts:
            self.tell(fact)
        live.close()
        if live.state.mission_state and not campaign.season:
            from ircbot.table.fights.sizing import sizing_ahead  # Only missions pay for it.

            self.work_ahead = sizing_ahead(self.services, self.sheets, campaign)

    def replace_fight(self, fight: Fight[Any] | None) -> None:
        """What has been played of the last fight becomes a revision of its own."""
        if self.opened_fight:
            self._end_revision()
        self.opened_fight = self.state.fight = self.state.lobby.vote = None
        for counter in self.transaction.all(Counter):
            if counter.unit and not counter.fighter:  # The next `Grunt 1` is another.
                self.transaction.remove(counter)
        if fight:
            number = self.transaction.next_fight_number()
            self.state.fight = StoredFight(number, running=True)
            self.open_fight(self.state.fight, fight)

    def conclude(self) -> Change:
        """All that there is to store."""
        done, change = self.transaction, self.transaction.change
        has_rolled = done.dice.thrown and done.game_id
        if self.has_acted and (done.has_read_state or done.revision.things or has_rolled):
            self.play_on()
            self._keep_wait()
            self._end_revision()
        change.people += self.members.to_store(strangers=change != Change())
        return change

    def open_fight(self, stored: StoredFight, fight: Fight[Any]) -> LiveFight:
        self.opened_fight = LiveFight(stored, fight, self.transaction, self.speech, self.members)
        return self.opened_fight

    def _keep_wait(self) -> None:
        if not self.opened_fight:
            return
        question, seconds = self.opened_fight.timed() or ("", 0)
        if seconds < LONG_CLOCK:
            self.state.wait = None
        elif not self.state.wait or self.state.wait.question != question:
            self.state.wait = Wait(question, self.services.wall_time())

    def _end_revision(self) -> None:
        self.transaction.end_revision(self.speech.take_entries(), self.opened_fight is not None)
