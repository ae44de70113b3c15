"""One table's state as a line reads it, and all that the line would store."""

from collections.abc import Iterable

from ircbot.engine.kernel.filing import FiledRoll, FilingDice
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.refusal import Refusal
from ircbot.engine.sheets.shelf import Rules
from ircbot.store import Change, LogEntry, Revision, SheetKey, StoredSheet
from ircbot.table.contents.state import Campaign, Table, decode_table
from ircbot.table.services import Services


class Transaction:
    """It changes a copy, so dropping it undoes everything."""

    def __init__(self, services: Services, channel: str, earlier: Iterable[FiledRoll] = ()) -> None:
        """Rolls in `earlier` fall the same again."""
        self._services = services
        self.store = services.store
        self.checkpoint = services.checkpoint
        #: "" for a private line that is meant for no table that we can tell.
        self.channel = channel
        self.dice = FilingDice(services.dice_of(channel), earlier)
        self.change = Change()
        #: What the next revision will hold, besides the state.
        self.revision = Revision(channel=channel, undoable=True)
        #: The name of each sheet, each time that it is written, and whether it is new.
        self.written: list[tuple[str, bool]] = []
        #: `!undo` is to take the line back, even if it leaves the table as it was.
        self.is_a_step = False
        #: The serial of the state that the next revision follows.
        self.serial = 0
        self._state: Table | None = None
        self._unchanged = b""
        self._round = 0

    @property
    def state(self) -> Table:
        """It is read when it is first needed, which a plain roll never does."""
        if self._state is None:
            if not self.channel:
                raise Refusal("Say which channel first, as in: #mecha !status")
            self.serial, stored = self.store.state(self.channel)
            self.replace_state(state := decode_table(stored, self._services.games))
            self._unchanged = state.encode()
            self._meet_imported(state)
            return state
        return self._state

    def _meet_imported(self, state: Table) -> None:
        """A table that was imported while we ran has people whom we have yet to read."""
        identities = self._services.identities
        if state.gms and not identities.stored(state.gms[0]):
            for person in self.store.people():
                identities.remember(person)

    def replace_state(self, state: Table) -> None:
        self._state, self._round = state, state.fight.round if state.fight and state.fighting else 0

    @property
    def has_read_state(self) -> bool:
        return self._state is not None

    @property
    def game_id(self) -> str:
        """The channel's game, or "" if it has none."""
        if self._state is None and self.channel in self._services.game_ids:
            return self._services.game_ids[self.channel]
        return self.state.game if self.channel else ""

    def require_game(self) -> AnyGame:
        games, chosen = self._services.games, self.state.game
        if not chosen:
            first = next(iter(games), "ID")
            raise Refusal(f"This channel has no game yet. Start one with !game {first}.")
        if chosen not in games:
            raise Refusal(f"This channel plays {chosen}, whose plugin is switched off or broken.")
        return games[chosen]

    @property
    def campaign(self) -> Campaign:
        self.require_game()
        return self.state.campaign

    def rules(self, game: AnyGame) -> Rules:
        """A game's switches in this channel, which need not be playing it."""
        return game.rules(self.campaign.rules if self.game_id == game.id else {})

    def all_dice(self) -> list[FiledRoll]:
        return [roll for one in self.change.revisions for roll in one.dice] + self.dice.filed

    def write_sheet(self, sheet: StoredSheet, replaces: StoredSheet | None) -> None:
        others = [pair for pair in self.revision.sheets if pair[0].key != sheet.key]
        self.revision.sheets = [*others, (sheet, replaces)]
        self.change.sheets[sheet.key] = sheet

    def delete_sheet(self, key: SheetKey, stored: StoredSheet | None) -> None:
        self.revision.sheets = [pair for pair in self.revision.sheets if pair[0].key != key]
        self.revision.deleted_sheets += [stored] if stored else []
        self.change.sheets[key], self.is_a_step = None, True

    def draft(self, person: str) -> str:
        key, written = (self.channel, person), self.change.drafts
        return written[key] if key in written else self.store.draft(*key)

    def history(self) -> list[Revision]:
        """The latest fight's revisions, without those that were undone."""
        fight = self.state.fight
        revisions = self.store.history(self.channel, fight.number) if fight else []
        return [revision for revision in revisions if not revision.undone]

    def next_fight_number(self) -> int:
        stored = self.store.last_fight(self.channel, even_undone=True)
        return max([stored, *(revision.fight for revision in self.change.revisions)]) + 1

    def end_revision(self, entries: list[LogEntry], played: bool) -> None:
        """Adds it to the change, if it holds anything. `played` says that it touched the fight."""
        revision = self.revision
        revision.dice = self.dice.take_filed()
        rolled = any(roll.faces for roll in revision.dice) and self.game_id
        table, encoded = self.state, self.state.encode()
        changed = encoded != self._unchanged or bool(self.change.undoes or revision.sheets)
        changed |= self.is_a_step and bool(table.game)
        self.is_a_step = False
        if not changed and not rolled:
            return
        if changed:
            self.serial, self._unchanged = self.serial + 1, encoded
            revision.serial, revision.state = self.serial, encoded
        if table.fight and (table.fighting or played):
            revision.fight = table.fight.number
            for entry in entries:  # Only narration knows the round. The rest follow it.
                self._round = entry.round = entry.round or self._round
        revision.entries, revision.undoable = entries, changed and revision.undoable
        self.change.revisions.append(revision)
        self.revision = Revision(channel=self.channel, undoable=True)
        self._round = 0
