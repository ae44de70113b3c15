"""What a command is handed: who is speaking, and the table as they may use it."""

from collections.abc import Sequence
from copy import copy
from typing import Any, cast, overload

from ircbot.engine.kernel.dice import Dice, Throw
from ircbot.engine.kernel.fight import U, Unit
from ircbot.engine.kernel.game import AnyGame, Game
from ircbot.engine.kernel.play import F
from ircbot.engine.kernel.rolls import Modifiers, Roll
from ircbot.engine.refusal import Refusal
from ircbot.engine.sheets.shelf import Rules, Sheet
from ircbot.store import LogEntry, Reader
from ircbot.table.acting import Acting
from ircbot.table.contents.sheet_access import SheetAccess
from ircbot.table.contents.state import Campaign
from ircbot.table.fights.open_table import OpenTable
from ircbot.table.people.caller import Caller
from ircbot.table.people.network import Speaker
from ircbot.table.visibility import PUBLIC, Discretion, Viewer
from ircbot.text import paragraphs

#: A longer answer goes to the one who asked, and spares the channel.
_MOST_PUBLIC_LINES = 2


class Call:
    """Its `acting`, `caller`, `table`, `discretion` and `speaking_for` are private to the bot."""

    def __init__(self, table: OpenTable, speaker: Speaker, private: bool) -> None:
        self.table = table
        self.caller = Caller(speaker, private, table.members, table.services.network)
        self.speaker = speaker
        self.channel = table.channel
        self.private = private
        self.discretion = Discretion(private)
        #: Whom `!as` has named for a check.
        self.speaking_for: Sheet | Unit | None = None

    # Who is speaking

    @property
    def me(self) -> str:
        """The speaker's lasting id."""
        return self.caller.id

    @property
    def is_gm(self) -> bool:
        gms = self.table.state.gms  # First, since reading a table can make its people known.
        return self.me in gms

    def require_gm(self, deed: str) -> None:
        if not self.is_gm:
            self.require_game()
            gm = self.table.members.nick_of(self.table.state.gms[0])
            raise Refusal(f"Only the GM, {gm}, can {deed}.")

    def person_at(self, nick: str) -> str:
        """The lasting id of whoever has that nick in the channel."""
        return self.caller.person_at(nick)

    def nick_of(self, person: str) -> str:
        return self.table.members.nick_of(person)

    def is_command(self, text: str) -> bool:
        return self.table.services.is_command(text)

    # What is said

    def announce(self, *texts: str, about: Sequence[Unit] = ()) -> None:
        """Tells the whole table, even of a private command.

        After a secret has been handled, only what is `about` units in the fight is made public.
        """
        if self.discretion.handled_secret and not about:
            self.reply_privately(*texts)
        else:
            self.table.announce(*texts, about=about)

    def reply(self, *texts: str) -> None:
        """Answers where the command was given, unless the answer is long or may hold a secret."""
        if self.discretion.is_private:
            self.reply_privately(*texts)
        elif len(texts) > 1 and len(paragraphs(texts)) > _MOST_PUBLIC_LINES:
            answer_aside(self, *texts)
        else:
            for text in texts:
                self.table.speech.say(LogEntry("reply", text))

    def reply_privately(self, *texts: str) -> None:
        for text in texts:
            self.table.speech.say(
                LogEntry("reply", text, reader=Reader(self.speaker.nick, self.me))
            )

    def whisper(self, person: str, text: str) -> bool:
        """Tells someone else in private, if they are here to be told."""
        if nick := self.table.members.reach(person):
            self.table.speech.say(LogEntry("notice", text, reader=Reader(nick, person)))
        return nick is not None

    def aside(self, *texts: str) -> None:
        """Answers privately, behind any results that are waiting."""
        self.table.speech.aside(self.speaker.nick, *texts)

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
        table = self.table
        return SheetAccess(
            table.sheets, table.transaction, self.caller, self.discretion, self._tell_gms
        )

    def _tell_gms(self, text: str) -> None:
        for nick in filter(None, map(self.table.members.reach, self.table.state.gms)):
            self.table.speech.aside(nick, text)

    @property
    def draft(self) -> str:
        """Work in progress that the speaker keeps at this table. Undo leaves it alone."""
        return self.table.transaction.draft(self.me)

    @draft.setter
    def draft(self, text: str) -> None:
        self.table.transaction.change.drafts[self.channel, self.me] = text

    # The fight

    @property
    def fighting(self) -> bool:
        return self.table.fighting

    def fight_of(self, game: Game[F, Any]) -> F:
        """The fight that is on, as that game's own type."""
        self._require(game)
        return cast(F, self.table.fight.state)

    @property
    def acting(self) -> Acting:
        return Acting(self.table, self.caller, self.discretion, self.reply)

    @overload
    def own_unit(self) -> tuple[Any, Any]: ...
    @overload
    def own_unit(self, game: Game[F, U]) -> tuple[F, U]: ...
    def own_unit(self, game: AnyGame | None = None) -> tuple[Any, Any]:
        """A fight and the speaker's unit in it: the fight that is on, or else one at rest."""
        if game:
            self._require(game)
        if self.fighting and (units := self.table.fight.acting or self.acting.own()):
            self.discretion.handled_secret |= units[0].is_secret
            return self.table.fight.state, units[0]
        return self.table.sheets.at_rest(self.sheets.fighter(""))

    def _require(self, game: AnyGame) -> None:
        if self.require_game().id != game.id:
            raise Refusal(f"This channel does not play {game.title}.")

    # Dice

    @property
    def dice(self) -> Dice:
        return self.table.transaction.dice

    def roll(self, unit: Unit, what: str, throw: Throw, modifiers: Modifiers) -> Roll:
        """As `Play.roll`, for a roll that a command makes outside the agenda.

        The table never sees one that is made in private, so that uses up no modifier.
        """
        unit = copy(unit) if self.private else unit
        return self.keep(unit.total(what, throw, modifiers))

    def keep(self, roll: Roll) -> Roll:
        """For `!why` and the report. Of those made in private, only a GM's are kept, for GMs."""
        revision = self.table.transaction.revision
        if not self.private:
            revision.rolls.append(roll)
        elif self.table.transaction.game_id and self.is_gm:
            revision.secret_rolls.append(roll)
        return roll


def answer_aside(call: Call, *texts: str) -> None:
    """For an answer that goes private only to spare the channel. Its asker is told where it is."""
    call.table.speech.public_aside(call.speaker.nick, *texts)
    call.table.speech.has_gone_private |= not call.private


def require_keeper(call: Call, deed: str) -> None:
    """For what a channel has with or without a game: its GM's to do, or an operator's."""
    if call.caller.is_operator_in(call.channel):
        return
    if not call.table.state.game:
        raise Refusal(f"Only an operator of the channel, or a GM, can {deed}.")
    call.require_gm(deed)


def viewer_of(call: Call) -> Viewer:
    """Who will read the call's replies."""
    return call.table.state.viewer(call.me) if call.discretion.is_private else PUBLIC
