"""`!roll` and `!gmroll`."""

from ircbot.engine import Arguments, Misuse
from ircbot.referee import Call, command
from ircbot_plugins.rolls.evaluation import NoTotal, Roller, check_divisors
from ircbot_plugins.rolls.notation import parse

#: The characters of faces that one reply shows, which leaves room in the line for the total.
_ROOM_FOR_FACES = 240


@command(
    "roll EXPR [comment]",
    group="Dice",
    example="2d6+3 to dodge",
    aliases=("r",),
    dice_change_nothing=True,
)
def roll(call: Call, args: Arguments) -> str:
    """Rolls NdM, d% or dF, with + - * / and brackets. After dice: kh3 or kl3 keeps, dh1 or dl1
    drops, ! explodes, o is open-ended, r<3 rerolls once, >=7 counts successes. 3#2d6 repeats."""
    return _rolled(call, args, "rolls")


@command(
    "gmroll EXPR [comment]",
    group="Dice",
    example="d20 to spot the ambush",
    dice_change_nothing=True,
)
def gmroll(call: Call, args: Arguments) -> None:
    """Rolls as !roll does, and tells only you and the GM."""
    result = _rolled(call, args, "secretly rolls")
    gms = (
        [gm for gm in call.table.state.gms if gm != call.me]
        if call.table.transaction.game_id
        else []
    )
    told = [gm for gm in gms if call.whisper(gm, result)]
    unheard = "The GM is not here to see this. " if gms and not told else ""
    call.reply_privately(unheard + result)


def _rolled(call: Call, args: Arguments, verb: str) -> str:
    if not args:
        raise Misuse("Say what to roll.")
    tree, repeats, text, args.text = parse(args.text)
    check_divisors(tree)
    roller, room = Roller(call.dice), _ROOM_FOR_FACES // repeats
    try:
        rolls = [roller.roll(tree) for _ in range(repeats)]
        results = ", ".join(f"{_shortened(shown, room)} = {total}" for total, shown in rolls)
    except NoTotal as cause:
        results = f"no total, since it {cause}"
    times = f"{repeats}#" if repeats > 1 else ""
    comment = args.comment()
    remark = f" ({comment})" if comment else ""
    return f"{call.speaker.nick} {verb} {times}{text}{remark}: {results}"


def _shortened(shown: str, room: int) -> str:
    if len(shown) <= room:
        return shown
    return f"{shown[:room].rpartition(',')[0] or shown[:room]},…]"
