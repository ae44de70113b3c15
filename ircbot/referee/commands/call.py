"""One line of input: all that its commands may read, and all that they would change."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import msgspec

from ircbot.engine.kernel.dice import Dice, Throw
from ircbot.engine.kernel.fight import Unit
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.rolls import Modifiers, Roll
from ircbot.engine.refusal import Refusal
from ircbot.engine.sheets.shelf import Rules
from ircbot.referee.commands.router import Router
from ircbot.referee.fights.live import Bout
from ircbot.referee.log.speech import Speech
from ircbot.referee.people.identities import People
from ircbot.referee.people.network import Network, Speaker
from ircbot.referee.tables.sheet_access import SheetAccess
from ircbot.referee.tables.state import Campaign, Table, decode_table
from ircbot.store import Change, Person, Revision, Store
from ircbot.text import paragraphs

#: A longer answer goes to the one who asked, and spares the channel.
_MOST_PUBLIC_LINES = 2


@dataclass(frozen=True)
class Services:
    """What lasts from one call to the next."""

    store: Store
    network: Network
    people: People
    router: Router
    dice: Dice
    #: Account names and `nick!user@host` masks.
    admins: Sequence[str]
    #: Where people reach `ircbot web`.
    web_url: str
    #: Each channel's game, or "", so that a plain roll or plain talk needs no query.
    games: dict[str, str] = field(default_factory=dict)


class Call:
    def __init__(self, services: Services, speaker: Speaker, channel: str, private: bool) -> None:
        self.services = services
        self.speaker = speaker
        #: "" for a private line that is meant for no table that we can tell.
        self.channel = channel
        self.private = private
        self.dice = services.dice
        self.speech = Speech()
        self.change = Change()
        #: The rolls that `!why` can explain.
        self.rolls: list[Roll] = []
        #: The fight's JSON at the end of each round that this line finished.
        self.round_ends: list[msgspec.Raw] = []
        self.undoable = True
        #: The replies hold a user's own words, which must not be touched.
        self.quotes_user = False
        #: The fight, once a command has asked for it.
        self.open_bout: Bout | None = None
        #: The serial of the state that `table` was read from.
        self.serial = 0
        self._state: bytes | None = None
        self._faces_recorded = 0
        self._person: Person | None = None
        self._desks: dict[str, SheetAccess] = {}

    def announce(self, *texts: str) -> None:
        """Tells the whole table, even of a private command."""
        self.speech.say(self.channel, *texts)

    def reply(self, *texts: str) -> None:
        """Answers where the command was given, unless the answer is long."""
        if self.private:
            self.reply_privately(*texts)
        elif len(texts) > 1 and len(paragraphs(texts)) > _MOST_PUBLIC_LINES:
            self.aside(*texts)
        else:
            self.speech.say(self.channel, *texts)

    def reply_privately(self, *texts: str) -> None:
        self.speech.say(self.speaker.nick, *texts)

    def aside(self, *texts: str) -> None:
        """Answers privately, behind any results that are waiting."""
        self.speech.say(self.speaker.nick, *texts, aside=True)

    def whisper(self, person: str, text: str) -> bool:
        """Tells one person privately, if they are here to be told."""
        if nick := self.services.people.reach(person, self.channel):
            self.speech.say(nick, text)
        return nick is not None

    def is_command(self, text: str) -> bool:
        return self.services.router.knows(text)

    @property
    def me(self) -> str:
        """The speaker's lasting id."""
        self._person = self._person or self.services.people.as_now(self.speaker, self.channel)
        return self._person.id

    def person_at(self, nick: str) -> str:
        """The lasting id of whoever has that nick in the channel."""
        network, people = self.services.network, self.services.people
        if network.fold(nick) == network.fold(self.speaker.nick):
            return self.me
        found = network.find(nick)
        if not found or not found.userhost or self.channel not in network.channels_of(nick):
            raise Refusal(f"I do not see {nick} in {self.channel}.")
        self.change.people.append(person := people.as_now(found, self.channel))
        return person.id

    def nick_of(self, person: str) -> str:
        """What to call a person, which says so if they are not here."""
        for new in filter(None, (self._person, *self.change.people)):
            if new.id == person:
                return new.nick
        people = self.services.people
        return people.reach(person, self.channel) or f"{people.last_nick(person)} (offline)"

    def is_here(self, person: str) -> bool:
        nick = self.services.people.reach(person, self.channel)
        return nick is not None and self.channel in self.services.network.channels_of(nick)

    @property
    def is_gm(self) -> bool:
        return self.me in self.table.gms

    @property
    def is_admin(self) -> bool:
        return any(
            _is(self.speaker, admin, self.services.network) for admin in self.services.admins
        )

    @property
    def is_operator(self) -> bool:
        return self.services.network.is_operator(self.channel, self.speaker.nick)

    def require_gm(self, deed: str) -> None:
        if not self.is_gm:
            self.require_game()
            raise Refusal(f"Only the GM, {self.nick_of(self.table.gms[0])}, can {deed}.")

    def require_game(self) -> AnyGame:
        games, chosen = self.services.router.games, self.table.game
        if not chosen:
            first = next(iter(games), "ID")
            raise Refusal(f"This channel has no game yet. Start one with !game {first}.")
        if chosen not in games:
            raise Refusal(f"This channel plays {chosen}, whose plugin is switched off.")
        return games[chosen]

    @cached_property
    def table(self) -> Table:
        if not self.channel:
            raise Refusal("Say which channel first, as in: #mecha !status")
        self.serial, self._state = self.services.store.state(self.channel)
        table = decode_table(self._state)
        self._state = table.encode()  # An upgrade is no change that a GM could undo.
        return table

    @property
    def has_read_table(self) -> bool:
        return "table" in vars(self)

    @property
    def game_id(self) -> str:
        """The channel's game, or "" if it has none."""
        if not self.has_read_table and self.channel in self.services.games:
            return self.services.games[self.channel]
        return self.table.game if self.channel else ""

    @property
    def campaign(self) -> Campaign:
        self.require_game()
        return self.table.campaign

    def rules(self, game: AnyGame) -> Rules:
        """A game's switches in this channel, which need not be playing it."""
        return game.rules(self.campaign.rules if self.game_id == game.id else {})

    @property
    def sheets(self) -> SheetAccess:
        game = self.require_game()
        return self._desks.setdefault(game.id, SheetAccess(self, game))

    @property
    def bout(self) -> Bout:
        """The fight that is on."""
        game, stored = self.require_game(), self.table.fight
        if not stored or not stored.running:
            raise Refusal("No fight is on. The GM starts one with !fight A vs B.")
        if self.open_bout is None:
            self.open_bout = Bout(self, game, stored, stored.open(game))
        return self.open_bout

    def own_unit(self) -> tuple[Any, Any]:
        """The speaker's unit and its fight: in the fight that is on, or else at rest."""
        if self.table.fighting and (units := self.bout.acting or self.bout.units_of(self.me)):
            return self.bout.fight, units[0]
        return self.sheets.at_rest(self.sheets.fighter(""))

    def roll(self, unit: Unit, what: str, throw: Throw, modifiers: Modifiers) -> Roll:
        """As `Play.roll`, for a roll that a command makes outside the agenda."""
        return self.keep(unit.total(what, throw, modifiers))

    def keep(self, roll: Roll) -> Roll:
        """For `!why` and the report, which anyone can read, unless it was made in private."""
        if not self.private:
            self.rolls.append(roll)
        return roll

    @property
    def draft(self) -> str:
        """Work in progress that the speaker keeps at this table. Undo leaves it alone."""
        key = (self.channel, self.me)
        return (
            self.change.drafts[key]
            if key in self.change.drafts
            else self.services.store.draft(*key)
        )

    @draft.setter
    def draft(self, text: str) -> None:
        self.change.drafts[self.channel, self.me] = text

    def history(self) -> list[Revision]:
        """The latest fight's revisions, without those that were undone."""
        number = self.table.fight.number if self.table.fight else 0
        revisions = self.services.store.history(self.channel, number) if number else []
        return [revision for revision in revisions if not revision.undone]

    def settle(self) -> None:
        """Plays the fight on from what the line has changed so far."""
        if self.open_bout and self.table.fighting:
            self.open_bout.settle()

    def leave_fight(self) -> None:
        """Before the last fight is replaced. If this line played in it, it gets that part."""
        if self.open_bout and (revision := self._revision()):
            self.change.revisions.append(revision)
            if revision.serial:
                self.serial, self._state = revision.serial, revision.state
            self.rolls, self.round_ends, self._faces_recorded = [], [], len(self.dice.thrown)
            for desk in self._desks.values():
                desk.written = []
        self.open_bout = None

    def next_fight_number(self) -> int:
        stored = self.services.store.last_fight(self.channel, even_undone=True)
        return max([stored, *(revision.fight for revision in self.change.revisions)]) + 1

    def conclude(self, text: str, time: float) -> Change | None:
        """All that the line would store, or None if that is nothing."""
        self.settle()
        change, people = self.change, self.services.people
        if last := self._revision():
            change.revisions.append(last)
        for revision in change.revisions:
            revision.input, revision.time = text, time
        stores = change.revisions or change.drafts or change.channels or change.boards
        known = self._person and (stores or people.recognise(self.speaker))
        if self._person and known and not people.is_current(self._person):
            change.people.append(self._person)
        return change if stores or change.people else None

    def _revision(self) -> Revision | None:
        """Its input and time are filled in when the line is concluded."""
        faces = self.dice.thrown[self._faces_recorded :]
        rolled = bool(faces and self.game_id)
        if not self.has_read_table and not rolled:
            return None
        table = self.table
        state = table.encode()
        sheets = [pair for desk in self._desks.values() for pair in desk.written]
        changed = state != (self._state or Table().encode()) or self.change.undoes or sheets
        if not changed and not rolled:
            return None
        in_fight = table.fight and (table.fighting or self.open_bout)
        return Revision(
            channel=self.channel,
            time=0,
            actor=self.speaker.nick,
            input="",
            private=self.private,
            fight=table.fight.number if table.fight and in_fight else 0,
            faces=faces,
            lines=self.speech.record(self.channel),
            rolls=self.rolls,
            serial=self.serial + 1 if changed else None,
            state=state if changed else None,
            round_ends=self.round_ends,
            sheets=sheets,
            undoable=bool(changed) and self.undoable,
        )


def _is(speaker: Speaker, admin: str, network: Network) -> bool:
    if "@" not in admin:
        return admin.lower() == speaker.account.lower()
    mask = re.escape(network.fold(admin if "!" in admin else f"*!{admin}"))
    pattern = mask.replace(r"\*", ".*").replace(r"\?", ".")
    return bool(re.fullmatch(pattern, network.fold(f"{speaker.nick}!{speaker.userhost}")))
