"""`!luck` and `!seal`."""

from ircbot.chat.call import Call
from ircbot.chat.command import command
from ircbot.engine import Arguments, Misuse, Refusal, plural
from ircbot.engine.kernel.sealing import digest_of
from ircbot.store import Seal
from ircbot.table.actor import Who
from ircbot.table.luck import against_fair, share_below
from ircbot.table.services import new_seed
from ircbot.text import quoted

MAX_STIR, MAX_STIRS = 60, 3000
_SIZES_SHOWN = 4
#: Fair dice are further out than this, one way or the other, one time in ten.
_ORDINARY = 0.05


@command("luck [NICK]", group="Extras", sheetless=True)
def luck(call: Call, args: Arguments) -> str:
    """Compares someone's public dice in this channel with fair ones."""
    services, nick = call.table.services, args.word() or call.speaker.nick
    speaker = services.network.find(nick)
    person = services.identities.recognise(speaker) if speaker else None
    names = [services.network.fold(nick), *([person.id] if person else [])]
    if not (counts := services.luck.of(call.channel, names)):
        return f"I have counted no dice of {quoted(nick)} here."
    commonest = sorted(counts.items(), key=lambda pair: -pair[1][0])[:_SIZES_SHOWN]
    averages = "; ".join(
        f"{dice} d{sides}, average {total / dice:.1f} against {(sides + 1) / 2:g}"
        for sides, (dice, total) in commonest
    )
    verdict = _verdict(share_below(counts))
    return f"{nick}'s dice here: {averages}. {against_fair(counts)} {verdict}".strip()


def _verdict(below: float | None) -> str:
    if below is None:
        return ""
    if (tail := min(below, 1 - below)) > _ORDINARY:
        return "That is ordinary luck."
    how = "lucky" if below > 0.5 else "unlucky"
    rarity = f"about one player in {1 / tail:.0f}" if tail > 0.001 else "under one player in 1000"
    return f"That is {how}: fair dice do it to {rarity}."


@command("seal [stir TEXT | open]", group="Extras", sheetless=True)
def seal(call: Call, args: Arguments) -> str | None:
    """A GM or an operator seals the public dice, so that anyone can check them afterwards. Until
    the first die, anyone may stir in a text. Opening the seal tells its seed, and ends it."""
    table, action = call.table, args.accept("stir", "open")
    text = args.comment() if action == "stir" else ""
    if not call.channel:
        raise Refusal("Say which channel first, as in: #mecha !seal")
    if args.chained.strip() or table.transaction.dice.thrown or table.opened_fight:
        raise Refusal("Give !seal a line of its own.")
    args.finish()
    current = table.services.dice_of(call.channel).seal
    if not current:
        if action:
            raise Refusal("The dice are not sealed. A GM seals them with !seal.")
        _begin(call)
    elif action == "stir":
        _stir(call, current, text)
    elif action == "open":
        _open(call, current)
    else:
        return f"The dice are sealed under {current.digest}, with {_dice(current)} thrown."
    return None


def _begin(call: Call) -> None:
    call.require(Who.KEEPERS, "seal the dice")
    transaction, seed = call.table.transaction, new_seed()
    number = max((one.number for one in transaction.store.extras.seals(call.channel)), default=0)
    transaction.change.seal = Seal(call.channel, number + 1, seed, digest_of(seed))
    call.announce(
        f"{call.speaker.nick} seals the dice. The seed's SHA-256 is {digest_of(seed)}. "
        "Until the first die, anyone may add to it with !seal stir TEXT."
    )


def _stir(call: Call, current: Seal, text: str) -> None:
    text = " ".join(text.split())
    if current.thrown:
        raise Refusal("The first die has been thrown, so it is too late to stir.")
    if not text:
        raise Misuse("Give a text to stir in.")
    if len(text) > MAX_STIR or len(current.stirs + text) > MAX_STIRS:
        raise Refusal(f"A stir has at most {MAX_STIR} characters, and all together {MAX_STIRS}.")
    call.table.transaction.change.seal = current._replace(stirs=f"{current.stirs} {text}".strip())
    call.announce(f"{call.speaker.nick} stirs in: {text}")


def _open(call: Call, current: Seal) -> None:
    call.require(Who.KEEPERS, "open the seal")
    call.table.transaction.change.seal = current._replace(opened=True)
    call.announce(
        f"{call.speaker.nick} opens the seal, after {_dice(current)}. Its seed was {current.seed}."
    )


def _dice(current: Seal) -> str:
    return plural(current.thrown, "die").replace("dies", "dice")
