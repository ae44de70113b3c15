"""Sealed dice, which anyone can check afterwards."""

from ircbot.engine import Refusal, plural
from ircbot.engine.kernel.sealing import digest_of
from ircbot.store import Seal
from ircbot.table.actor import Actor, Who
from ircbot.table.facts import Fact, Facts
from ircbot.table.operation import operation
from ircbot.table.services import new_seed

MAX_STIR, MAX_STIRS = 60, 3000


@operation()
def seal(actor: Actor) -> Facts:
    """A GM or an operator seals the public dice, so that anyone can check them afterwards."""
    transaction = actor.table.transaction
    transaction.require_channel()
    if current := actor.table.services.glances.at(actor.channel).seal:
        yield Fact("is_sealed", "asker", seal=current, dice=_dice(current))
        return
    actor.require(Who.KEEPERS, "seal the dice")
    number = max((one.number for one in transaction.store.extras.seals(actor.channel)), default=0)
    transaction.change.seal = Seal(actor.channel, number + 1, seed := new_seed(), digest_of(seed))
    yield Fact("seals", seal=transaction.change.seal)


@operation()
def stir(actor: Actor, text: str) -> Facts:
    """Until the first die, anyone may stir in a text."""
    current, text = _current(actor), " ".join(text.split())
    if current.thrown:
        raise Refusal("The first die has been thrown, so it is too late to stir.")
    if len(text) > MAX_STIR or len(current.stirs + text) > MAX_STIRS:
        raise Refusal(f"A stir has at most {MAX_STIR} characters, and all together {MAX_STIRS}.")
    actor.table.transaction.change.seal = current._replace(stirs=f"{current.stirs} {text}".strip())
    yield Fact("stirs", text=text)


@operation(Who.KEEPERS, "open the seal")
def open_seal(actor: Actor) -> Facts:
    """Opening the seal tells its seed, and ends it."""
    actor.table.transaction.change.seal = (current := _current(actor))._replace(opened=True)
    yield Fact("unseals", seal=current, dice=_dice(current))


def _current(actor: Actor) -> Seal:
    if not (current := actor.table.services.glances.at(actor.channel).seal):
        raise Refusal("The dice are not sealed. A GM seals them with !seal.")
    return current


def _dice(current: Seal) -> str:
    return plural(current.thrown, "die").replace("dies", "dice")
