"""`!count`."""

import re

from ircbot.chat.call import Call
from ircbot.chat.command import command
from ircbot.engine import (
    Arguments,
    Misuse,
    Refusal,
    fold,
    keyboard,
    unknown,
    valid_name,
    whole_number,
)
from ircbot.table.contents.state import Counter

MAX_COUNTERS, _MOST = 40, 1_000_000
_CHANGE = re.compile(r"(?:^|\s|(?=[+-]))(?:(=\s*)?([+-]?[0-9]+)(?:/([0-9]+))?|(delete|off))$", re.I)


@command(
    "count [[UNIT] NAME [+N | N | N/MOST | delete]]",
    group="Extras",
    sheetless=True,
    example="heat 3/6",
    sets_up=True,
)
def count(call: Call, args: Arguments) -> str | None:
    """Keeps a named number for the table or a unit, such as heat or a clock. +1 and -1 change it,
    and 3/6 gives it a most. Alone, it lists them. Players cannot change one that a GM made."""
    counters = call.table.state.counters
    if not args:
        call.reply(*(f"{_shown(one)}." for one in counters))
        return None if counters else "Nothing is counted here. Try: !count heat +1"
    change = _CHANGE.search(keyboard(args.text))
    args.text = args.text[: change.start()] if change else args.text
    unit, name = _read_names(call, args)
    found = next((one for one in counters if _key(one.unit, one.name) == _key(unit, name)), None)
    if not found and (not change or change[4]):
        names = [f"{one.unit} {one.name}".strip() for one in counters]
        raise Refusal(unknown(f"{unit} {name}".strip(), names, "counter"))
    counter = found or Counter(valid_name(name), unit=unit, is_gms=call.is_gm and not unit)
    if not change:
        return f"{_shown(counter)}."
    _check_right(call, counter)
    if not found:
        if len(counters) >= MAX_COUNTERS:
            raise Refusal(f"A table has at most {MAX_COUNTERS} counters. See !count NAME delete.")
        counters.append(counter)
    if change[4]:
        counters.remove(counter)
        call.announce(f"{call.speaker.nick} deletes the counter {_shown(counter)}.")
    else:
        call.announce(f"{call.speaker.nick} counts {_changed(counter, change, bool(found))}.")
    return None


def _read_names(call: Call, args: Arguments) -> tuple[str, str]:
    """Only a unit's whole name makes it that unit's. A secret one is never matched."""
    words = args.rest().split()
    if not words:
        raise Misuse("Name the counter.")
    units = {}
    if call.table.state.game:
        sheets = call.table.sheets
        units = {fold(n): n for n, one in sheets.fighters().items() if not sheets.secrets.has(one)}
        in_fight = call.table.fight.state.standing() if call.fighting else []
        units |= {fold(unit.name): unit.name for unit in in_fight}
    for length in range(len(words) - 1, 0, -1):
        if unit := units.get(fold(" ".join(words[:length])).removesuffix("'s")):
            return unit, " ".join(words[length:])
    return "", " ".join(words)


def _check_right(call: Call, counter: Counter) -> None:
    """With no game, they are anyone's."""
    table = call.table.state
    if not table.game or call.is_gm:
        return
    if counter.is_gms or (counter.unit and call.campaign.seat(counter.unit).person != call.me):
        call.require_gm("change that counter")
    if call.me not in table.people():
        raise Refusal("Only those who play here can count. Take a seat with !play NAME.")


def _changed(counter: Counter, change: re.Match[str], existed: bool) -> str:
    was, amount = counter.value, whole_number(change[2], "the count", -_MOST, _MOST)
    is_relative = change[2][0] in "+-" and not change[1] and not change[3]
    if change[3]:
        counter.most = whole_number(change[3], "its most", 1, _MOST)
    low, high = (0, counter.most) if counter.most else (-_MOST, _MOST)
    counter.value = min(high, max(low, was + amount if is_relative else amount))
    full = ", which is full" if counter.value == counter.most else ""
    return f"{_shown(counter)}{full}" + (f" (it was {was})" if existed else "")


def _shown(counter: Counter) -> str:
    owner = f"{counter.unit}'s " if counter.unit else ""
    return f"{owner}{counter.name} {counter.value}" + (f"/{counter.most}" if counter.most else "")


def _key(unit: str, name: str) -> tuple[str, str]:
    return fold(unit), fold(name)
