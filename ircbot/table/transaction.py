"""One table's state as a line reads it, and all that the line would store."""

from collections.abc import Iterable, Iterator

from ircbot.engine import Refusal, Rules
from ircbot.engine.kernel.filing import FiledRoll, FilingDice
from ircbot.engine.kernel.game import AnyGame
from ircbot.store import Change, LogEntry, Revision, StoredThing, ThingKey, Things
from ircbot.table.contents.state import Campaign, Table, decode_table
from ircbot.table.contents.things import Session, T, Thing, unpacked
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
        #: All that the line has written, in every revision.
        self.sheets: Things = {}
        self.things: Things = {}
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
            self.require_channel()
            self.serial, stored = self.store.state(self.channel)
            self.replace_state(state := decode_table(stored, self._services.games))
            self._unchanged = state.encode()
            return state
        return self._state

    def replace_state(self, state: Table) -> None:
        self._state, self._round = state, state.fight.round if state.fight and state.fighting else 0

    @property
    def has_read_state(self) -> bool:
        return self._state is not None

    @property
    def game_id(self) -> str:
        """The channel's game, or "" if it has none."""
        return (self._state or self._services.glances.at(self.channel)).game

    def require_game(self) -> AnyGame:
        games, chosen = self._services.games, self.state.game
        if not chosen:
            how = f"Type !start, or to be the GM: !game {next(iter(games), 'ID')}"
            raise Refusal(f"This channel has no game yet. {how}")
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

    def all(self, kind: type[T], prefix: str = "") -> list[T]:
        """With every secret, and the last to be written last. See `Actor.things`."""
        return list(self.newest_first(kind, prefix))[::-1]

    def newest_first(self, kind: type[T], prefix: str = "") -> Iterator[T]:
        return (unpacked(kind, one) for one in self.stored(kind.kind, prefix))

    def get(self, kind: type[T], thing_id: str) -> T | None:
        return next((one for one in self.all(kind, thing_id) if one.id == thing_id), None)

    def stored(self, kind: str | None, prefix: str) -> Iterator[StoredThing]:
        self.require_channel()
        for thing in filter(None, reversed(self.things.values())):
            if kind in (None, thing.key.kind) and thing.key.id.startswith(prefix):
                yield thing
        earlier = self.store.things(self.channel, kind, prefix)
        yield from (thing for thing in earlier if thing.key not in self.things)

    @property
    def session_number(self) -> int:
        """That of the latest, or 0."""
        return next((session.number for session in self.newest_first(Session)), 0)

    def put(self, thing: Thing) -> None:
        """Unless it is as it was, which would be a step for undo with nothing in it."""
        if self.get(type(thing), thing.id) != thing:
            self.write((stored := thing.stored(self.channel)).key, stored)

    def remove(self, thing: Thing) -> None:
        self.write(thing.stored(self.channel).key, None)

    def write(self, key: ThingKey, stored: StoredThing | None) -> None:
        (self.sheets if key.game else self.things)[key] = self.revision.things[key] = stored

    def require_channel(self) -> None:
        if not self.channel:
            raise Refusal("Say which channel first, as in: #mecha !status")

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
        changed = encoded != self._unchanged or bool(self.change.undoes or revision.things)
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
