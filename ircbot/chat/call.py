"""What a command is handed: an actor, with the means to answer in words of its own."""

from collections.abc import Sequence
from copy import copy
from typing import Any, cast, overload

from ircbot.engine import Modifiers, Refusal, Roll, Sheet, Throw
from ircbot.engine.kernel.fight import U, Unit
from ircbot.engine.kernel.game import AnyGame, Game
from ircbot.engine.kernel.play import F
from ircbot.store import LogEntry, Reader
from ircbot.table import characters
from ircbot.table.actor import Actor
from ircbot.table.contents.things import Macro
from ircbot.text import paragraphs

#: A longer answer goes to the one who asked, and spares the channel.
_MOST_PUBLIC_LINES = 2


class Call(Actor):
    """Only what the manual lists is public."""

    #: Whom `!as` has named for a check.
    speaking_for: Sheet | Unit | None = None
    #: Commands that this one holds, as `!as` and `!amend` do. They are run next.
    go_on_with = ""

    @property
    def gms(self) -> list[str]:
        """Their lasting ids. A channel with no game has none."""
        return self.table.state.gms if self.table.transaction.game_id else []

    def is_command(self, text: str) -> bool:
        return self.table.services.is_command(text)

    # What is said

    def announce(self, *texts: str, about: Sequence[Unit] = ()) -> None:
        """Tells the whole table, even of a private command.

        After a secret has been handled, only what is `about` units in the fight is made public.
        """
        if self.discretion.secrets and not about:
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
        return self.table.whisper(person, text)

    def aside(self, *texts: str) -> None:
        """Answers privately, behind any results that are waiting."""
        self.table.speech.aside(self.speaker.nick, *texts)

    # What the speaker keeps

    @property
    def draft(self) -> str:
        """Work in progress that the speaker keeps at this table. Undo leaves it alone."""
        return self.table.transaction.draft(self.me)

    @draft.setter
    def draft(self, text: str) -> None:
        self.table.transaction.change.drafts[self.channel, self.me] = text

    @property
    def last_roll(self) -> str:
        """What they typed for it. A secret one is kept apart, so that it cannot be given away."""
        return self.table.services.last_rolls.get(self._roller, "")

    @last_roll.setter
    def last_roll(self, text: str) -> None:
        self.table.services.last_rolls[self._roller] = text

    @property
    def _roller(self) -> object:
        return self.channel, self.speaker, self.discretion.in_private

    def macro(self, name: str) -> str:
        """The text of one of theirs, or ""."""
        found = name and self.channel and self.table.transaction.get(Macro, f"{self.me}:{name}")
        return found.text if found else ""

    def stat(self, name: str) -> tuple[str, int] | None:
        """The stat of theirs that a word names, and what it adds. None where nobody has stats."""
        if not self.table.transaction.game_id or not self.require_game().checks:
            return None
        return own_checker(self).named_bonus(name)

    # The fight

    def fight_of(self, game: Game[F, Any]) -> F:
        """The fight that is on, as that game's own type."""
        self._require(game)
        return cast(F, self.table.fight.state)

    @overload
    def own_unit(self) -> tuple[Any, Any]: ...
    @overload
    def own_unit(self, game: Game[F, U]) -> tuple[F, U]: ...
    def own_unit(self, game: AnyGame | None = None) -> tuple[Any, Any]:
        """A fight and the speaker's unit in it: the fight that is on, or else one at rest."""
        if game:
            self._require(game)
        if self.fighting and (units := self.table.fight.acting or self.acting.own()):
            self.see(units[0])
            return self.table.fight.state, units[0]
        return self.table.sheets.at_rest(self.sheets.fighter(""))

    def _require(self, game: AnyGame) -> None:
        if self.require_game().id != game.id:
            raise Refusal(f"This channel does not play {game.title}.")

    # Dice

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


def own_checker(call: Call) -> characters.Character:
    """The one that `!as` named, or else the speaker's unit or fighter."""
    who = call.speaking_for
    return characters.character(call, who) if who else characters.own(call)
