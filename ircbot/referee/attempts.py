"""Does one piece of work as one transaction. It commits first and speaks second."""

import logging
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from ircbot.chat.call import Call
from ircbot.chat.chain import Chain, DiceStand
from ircbot.chat.router import Router
from ircbot.engine.kernel.filing import FiledRoll
from ircbot.engine.refusal import GameFault, Refusal
from ircbot.referee.relayed import for_the_channel
from ircbot.referee.scheduling import OutOfTime, Scheduler
from ircbot.store import Change, LogEntry, SealedDice, StoreError, StoreLocked
from ircbot.store.upkeep import is_in_upkeep
from ircbot.table.fights.open_table import OpenTable
from ircbot.table.log.untold import with_receipts
from ircbot.table.people.network import Reply, Speaker, remark
from ircbot.table.services import Services
from ircbot.text import excerpt

CLOCK = Speaker("the clock", "")
#: Work waits about three seconds for another program to unlock the store, while others go on.
#: For pruning, an import or a load, it waits until that is done.
_LOCK_TRIES, _LOCK_PAUSE = 30, 0.1
_NO_CHANGE = Change()
_log = logging.getLogger(__name__)


class Request(NamedTuple):
    speaker: Speaker
    channel: str
    private: bool
    #: As the log will show it.
    text: str
    work: Callable[[Call], object]
    #: Whose share of the processor and the queue it uses, or "" for the table's own.
    owner: str = ""
    #: What it says can wait behind results.
    aside: bool = False
    #: The side channel that it came from, which may only look at the table; or "".
    side: str = ""


class Attempts:
    def __init__(
        self,
        services: Services,
        router: Router,
        scheduler: Scheduler | None,
        on_stored: Callable[[Request, OpenTable, Change], None],
    ) -> None:
        """With a scheduler it is networked: work can wait, and what is said can go unheard."""
        self._services, self._router, self._scheduler = services, router, scheduler
        self._on_stored = on_stored

    def make(self, request: Request, dice: Sequence[FiledRoll] = ()) -> list[Reply]:
        """If any of the work fails, none of it happened. Rolls in `dice` fall the same again."""
        table = OpenTable(self._services, request.channel, dice, request.owner)
        call = Call(table, request.speaker, request.private)
        call.from_side_channel = bool(request.side)
        source = self._services.dice_of(request.channel)
        source.is_private = lambda: call.discretion.is_private
        try:
            source.seal = self._services.glances.at(request.channel).seal
            request.work(call)
            change = table.conclude()
            source.add_to(change, request.speaker.nick)
            if change != _NO_CHANGE:
                self._commit(request, change)
        except DiceStand as stop:
            again = request._replace(work=partial(self._keep_dice, stop))
            return self.make(again, table.transaction.all_dice())
        except OutOfTime:
            assert self._scheduler is not None
            so_far = max(dice, table.transaction.all_dice(), key=len)
            self._scheduler.begin_again(partial(self.make, request, so_far))
            return []
        except Exception as error:
            source.take_back()
            return self._apologise(call, error, request)
        self._on_stored(request, table, change)
        source.keep()
        replies = table.speech.replies
        if self._scheduler and change.revisions:
            self._scheduler.pause_if_sliced()
            replies = with_receipts(replies, change.revisions)
            while change.revisions:  # Freeing a dozen long fights at once would hold the loop.
                self._scheduler.pause_if_sliced()
                change.revisions.pop()
        if change.sealed_dice:
            replies = _with_numbers(replies, change.sealed_dice)
        return self._ready_to_send(replies, request, table)

    def _ready_to_send(
        self, replies: list[Reply], request: Request, table: OpenTable
    ) -> list[Reply]:
        if self._scheduler and request.speaker is not CLOCK and not request.private:
            replies = _with_notice(replies, request, table)
        if self._router.prefix != "!" and not table.speech.quotes_user:
            replies = list(map(self._router.with_own_prefix_in, replies))
        replies = _within_reach(replies, request)
        if request.aside:
            replies = [reply._replace(aside=True) for reply in replies]
        if len(replies) == 1 and replies[0].target == request.channel and not request.side:
            return replies
        return list(filter(None, (self._addressed(reply, request) for reply in replies)))

    def _addressed(self, reply: Reply, request: Request) -> Reply | None:
        """Work can be put off, and meanwhile a nick can change hands."""
        identities, speaker = self._services.identities, request.speaker
        if reply.target == request.channel:
            return reply._replace(target=request.side or request.channel)
        holder, reader = self._services.network.find(reply.target), reply.entries[0].reader
        if reply.target == speaker.nick:
            if holder and holder.userhost in ("", speaker.userhost):
                return reply
            person = identities.recognise(speaker)
            nick = identities.reach(person.id, request.channel) if person else None
            nick = nick or (None if holder else speaker.nick)  # They may share no channel with us.
        else:
            nick = identities.reach(reader.person, request.channel) if reader else reply.target
        return reply._replace(target=nick) if nick else None

    def _commit(self, request: Request, change: Change) -> None:
        for revision in change.revisions:
            revision.actor, revision.private = request.speaker.nick, request.private
            revision.input, revision.time = request.text, self._services.wall_time()
            if self._scheduler:
                revision.untold = [i for i, one in enumerate(revision.entries) if not one.unspoken]
        store, tries = self._services.store, 0
        while True:
            try:
                return store.commit(change)
            except StoreLocked:
                tries = 0 if is_in_upkeep(store.path) else tries + 1
                if not self._scheduler or tries == _LOCK_TRIES:
                    raise
            self._scheduler.sleep(_LOCK_PAUSE)

    def _keep_dice(self, stop: DiceStand, call: Call) -> None:
        Chain(self._router, call, stop.line).run_first(stop.parts)
        call.table.transaction.dice.spend_rest()
        call.table.play_on()
        call.discretion = stop.discretion
        cause = self._cause(call, stop.cause, "That command failed.")
        call.reply(f"{cause} The dice stand, and the rest was not done." if stop.parts else cause)

    def _apologise(self, call: Call, error: Exception, request: Request) -> list[Reply]:
        cause = self._cause(call, error, "That command failed, and nothing was changed.")
        target = call.speaker.nick if call.discretion.is_private else request.side or call.channel
        apology = remark(target, self._router.with_own_prefix(cause), request.owner)
        return _within_reach([apology], request)

    def _cause(self, call: Call, error: Exception, failure: str) -> str:
        """What to tell the speaker. `failure` is for an error that is no refusal."""
        cause, nick = str(error), call.speaker.nick
        if isinstance(error, StoreError):
            _log.error("In %s: %s (%r)", call.channel, error, error.__cause__)
            cause += " Nothing was changed."
        elif isinstance(error, GameFault):
            owners = (p.name for p in self._router.plugins if p.game_id == error.game)
            cause = f"The plugin {next(owners, '') or error.game} has a fault. {error.cause}"
            _log.error("In %s: %s", call.channel, cause)
        elif not isinstance(error, Refusal):
            _log.error("A command failed in %s", call.channel or "private", exc_info=error)
            cause = f"{failure} The cause is in the bot's log."
        if call.discretion.is_private or call.speaker is CLOCK:
            return cause
        return f"{nick}: {cause.replace(f'. {nick}: ', '. ')}"  # It may quote their prompt.


def _within_reach(replies: list[Reply], request: Request) -> list[Reply]:
    if not request.speaker.is_relayed:
        return replies
    return list(for_the_channel(replies, request.speaker.nick, request.side or request.channel))


def _with_notice(replies: list[Reply], request: Request, table: OpenTable) -> list[Reply]:
    """For a line in a channel, where silence could mean anything."""
    nick, speech = request.speaker.nick, table.speech
    if speech.has_gone_private:
        notice = remark(nick, "I answer that in a private message.", request.owner)
        return [notice._replace(aside=True, form="notice"), *replies]
    if not speech.replies and table.opened_fight and table.opened_fight.acting:
        notice = remark(nick, f"Noted: {excerpt(request.text, 60)}")
        return [notice._replace(aside=True, form="spare notice")]
    return replies


def _with_numbers(replies: list[Reply], dice: SealedDice) -> list[Reply]:
    """Whoever checks a seal must know which of its dice each result used."""
    last = dice.first + len(dice.faces) - 1
    mark = LogEntry(
        "reply", f"[Dice {dice.first}-{last}]" if last > dice.first else f"[Die {last}]"
    )
    for place, reply in enumerate(replies):
        if reply.target == dice.channel:
            receipts = (None, *reply.receipts) if reply.receipts else ()
            marked = reply._replace(entries=[mark, *reply.entries], receipts=receipts)
            return [*replies[:place], marked, *replies[place + 1 :]]
    return [Reply(dice.channel, [mark]), *replies]
