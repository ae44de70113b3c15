"""Someone who acts at a table: what they may do, and the table as they may see it."""

from enum import Enum, auto

from msgspec.structs import replace

from ircbot.engine import Dice, Refusal, Rules, Unit
from ircbot.engine.kernel.game import AnyGame
from ircbot.store import LogEntry, Reader
from ircbot.table.acting import Acting
from ircbot.table.contents.state import Campaign
from ircbot.table.contents.things import T, Thing
from ircbot.table.facts import Fact, Figures, Topic
from ircbot.table.fights.open_table import OpenTable
from ircbot.table.people.caller import Caller
from ircbot.table.people.network import Speaker
from ircbot.table.sheet_access import SheetAccess
from ircbot.table.visibility import PUBLIC, Discretion, Viewer, is_named
from ircbot.text import fold

#: In place of a person's id: whoever runs the command line. They can do all that a GM can.
ADMIN = "admin"


class Who(Enum):
    """Who may do something."""

    ANYONE = auto()
    #: A GM, or anyone who has a seat.
    PLAYERS = auto()
    GM = auto()
    #: For what a channel has with or without a game: a GM, or an operator.
    KEEPERS = auto()
    ADMIN = auto()


class Actor:
    def __init__(self, table: OpenTable, speaker: Speaker, private: bool, person: str = "") -> None:
        """`person` is for one who is known by something other than their nick and address."""
        self.table = table
        self.caller = Caller(speaker, private, table.members, table.services.network, person)
        self.speaker = speaker
        self.channel = table.channel
        self.private = private
        self.from_side_channel = False
        self.discretion = Discretion(private)

    @classmethod
    def standing_for(cls, table: OpenTable, person: str) -> "Actor":
        """For what a vote or the clock does in someone's name."""
        return cls(table, Speaker(table.members.last_nick(person), ""), False, person)

    # Who it is

    @property
    def me(self) -> str:
        """Their lasting id."""
        return self.caller.id

    @property
    def is_gm(self) -> bool:
        return self.caller.is_among((ADMIN, *self.table.state.gms))

    @property
    def is_keeper_or_admin(self) -> bool:
        return self.is_one_of(Who.KEEPERS) or self.is_one_of(Who.ADMIN)

    def is_one_of(self, who: Who) -> bool:
        match who:
            case Who.PLAYERS:
                return bool(self.table.state.game) and self.me in self.table.state.people()
            case Who.GM:
                return self.is_gm
            case Who.KEEPERS:
                return self.caller.is_operator_in(self.channel) or self.is_gm
            case Who.ADMIN:
                return self.caller.is_one_of(self.table.services.admins)
        return True

    def require(self, who: Who, deed: str) -> None:
        if self.is_one_of(who):
            return
        if who is Who.ADMIN:
            raise Refusal(f"Only an admin named in the bot's config can {deed}.")
        if who is Who.KEEPERS and not self.table.state.gms:
            raise Refusal(f"Only an operator of the channel, or a GM, can {deed}.")
        self.require_game()
        if who is Who.PLAYERS:
            gm = "the GM and " if self.table.state.gms else ""
            raise Refusal(f"Only {gm}those who have a seat can {deed}. Take one with !join.")
        if self.table.state.runs_itself:
            raise Refusal(f"This table has no GM, so nobody can {deed}. See !help.")
        if self.me in self.table.state.gms:
            self.require_proof("act as a GM")
        raise Refusal(f"Only the GM, {self.nick_of(self.table.state.gms[0])}, can {deed}.")

    def require_gm(self, deed: str) -> None:
        """For what only some of an operation's arguments need."""
        self.require(Who.GM, deed)

    def require_proof(self, deed: str) -> None:
        """For what someone who only passes for them must not do."""
        if self.speaker.is_unproven:
            raise Refusal(f"Anyone on your bridge could use your name, so you cannot {deed}.")

    def person_at(self, nick: str) -> str:
        """The lasting id of whoever has that nick in the channel."""
        return self.caller.person_at(nick)

    def nick_of(self, person: str) -> str:
        return self.table.members.nick_of(person)

    # What they see and hear

    @property
    def viewer(self) -> Viewer:
        """Who will read their replies."""
        if not self.discretion.is_private:
            return PUBLIC
        return self.table.state.viewer(self.me)._replace(is_gm=self.is_gm)

    def see(self, *topics: Topic) -> None:
        """Whatever hands a thing to a command says so. If it is secret, the replies go private."""
        seen = (Figures(one) if isinstance(one, Unit) else one for one in topics)
        self.discretion.secrets.update(self.table.secrets_among(seen))

    def speak_only_of(self, *topics: Topic) -> None:
        """The replies that follow hold nothing of whatever else the command has seen."""
        self.discretion.secrets = self.table.secrets_among(topics)

    def tell(self, fact: Fact) -> None:
        table, nick = self.table, self.speaker.nick
        words = table.services.words_for(fact, nick)
        if fact.to == "aside":
            table.speech.aside(nick, words)
        elif self._is_for_them_alone(fact):
            table.speech.say(LogEntry("reply", words, reader=Reader(nick, self.me)))
        elif fact.kind == "story":
            table.tell(fact)
        elif fact.to == "asker":
            table.speech.say(LogEntry("reply", words))
        else:
            table.announce_fact(fact, words)

    def _is_for_them_alone(self, fact: Fact) -> bool:
        if fact.to == "actor" or (fact.to == "asker" and self.discretion.in_private):
            return True
        return bool(self.table.secrets_among(fact.about, self.discretion.secrets))

    # The table

    def require_game(self) -> AnyGame:
        return self.table.transaction.require_game()

    def rules(self, game: AnyGame) -> Rules:
        """A game's switches in this channel, which need not be playing it."""
        return self.table.transaction.rules(game)

    @property
    def campaign(self) -> Campaign:
        return self.table.transaction.campaign

    @property
    def sheets(self) -> SheetAccess:
        return SheetAccess(self.table, self.caller, self.discretion)

    def things(self, kind: type[T]) -> list[T]:
        """Those that they may see here, by the same rule as for sheets."""
        every, typed = self.table.transaction.all(kind), fold(self.discretion.typed)
        named = (one for one in every if one.name and is_named(fold(one.name), typed))
        self.see(*filter(self._knows, named))
        return list(filter(self.sees, every))

    def sees(self, thing: Thing) -> bool:
        is_secret = self.table.secrets_among([thing])
        return not is_secret or (self.discretion.is_private and self._knows(thing))

    def _knows(self, thing: Thing) -> bool:
        if not thing.fighter:
            return self.is_gm or thing.owner == self.me
        sheet = self.table.sheets.with_fighter_id(thing.fighter)
        return sheet is not None and (
            self.is_gm or (not thing.secret and sheet in self.sheets.held())
        )

    def create(self, thing: Thing) -> None:
        """What a GM makes in private is secret. A secret that has its name is given another."""
        transaction = self.table.transaction
        thing.owner = self.me
        if self.private and self.is_one_of(Who.KEEPERS) and not self.table.secrets_among([thing]):
            thing.secret = True  # What is a secret fighter's is revealed with them.
        old = kept = transaction.get(type(thing), thing.id)
        while kept and transaction.get(type(kept), kept.id):
            stem = kept.id.removesuffix(fold(kept.name))
            kept = replace(kept, name=f"Secret {kept.name}", id=f"{stem}secret {fold(kept.name)}")
        if old and kept:
            transaction.put(kept)
            self.table.tell(Fact("set_aside", name=old.name, kept=kept))
        transaction.put(thing)

    @property
    def fighting(self) -> bool:
        return self.table.fighting

    @property
    def acting(self) -> Acting:
        return Acting(self.table, self.caller, self.see, self.tell)

    @property
    def dice(self) -> Dice:
        return self.table.transaction.dice
