"""`!count`: which counter a line means, and what it does to it."""

import re

from ircbot.chat.call import Call
from ircbot.chat.command import Forms, declare, look, replying
from ircbot.engine import (
    DICE_START,
    Misuse,
    Refusal,
    exact,
    excerpt,
    fold,
    keyboard,
    near_miss,
    series,
    unknown,
    valid_name,
    whole_number,
)
from ircbot.engine.parsing.names import MAX_NAME
from ircbot.table.contents.things import Counter
from ircbot.table.facts import Subject
from ircbot.table.names import subjects
from ircbot.table.operation import perform
from ircbot.table.operations import counters
from ircbot.table.operations.counters import MAX_COUNT

_CHANGE = re.compile(
    r"""
    (?:^|\s|(?=[=+-]))
    (?: (?P<set> =\s* | (?:set\s+)?to\s+ | set\s+ )?
        (?P<sign> [+-]? | (?:add|plus|minus)\s ) =? \s* (?P<amount>[0-9]+)
        (?: \s* (?:/|of) \s* (?P<most>[0-9]+) )?
      | (?P<step> \+\+ | -- ) )$
    """,
    re.IGNORECASE | re.VERBOSE,
)
_SIGNS = {"add": "+", "plus": "+", "minus": "-", "++": "+", "--": "-"}
#: How alike two names are, if one is taken for a slip of the other.
_NEAR = 0.8
#: As in `Grunt2 heat` and `Grunts 1-3 heat`.
_COPIES = re.compile(r"(.+?)s? ?[0-9][0-9/-]* .")
#: As in `doom -1d4`, `fuel 2.5` and `gold 1,000`.
_OTHER_AMOUNT = re.compile(rf"[\s=+-](?:{DICE_START}|[0-9]+[.,][0-9])\S*$", re.IGNORECASE)
_SIGNED = re.compile(r"(?<!\S)[+-] ?[0-9]")
_ONE_UNIT = "Name one unit, in full, as in: !count Grunt 2 heat +1"


def _counters(call: Call) -> None:
    listed = [f"{one}." for one in counters.counters_of(call)]
    call.reply(*listed or ["Nothing is counted here. Try: !count heat +1"])


def _count(call: Call, tally: str, delete: bool = False) -> str | None:
    """Keeps a named number for the table or a unit, such as heat or a clock. +1 and -1 change it,
    and 3/6 gives it a most. Alone, it lists them. Players change their own unit's, and those of
    the table that no GM made."""
    change = None if delete else _CHANGE.search(keyboard(tally))
    existing = {one.id: one for one in counters.counters_of(call)}
    is_known = any(fold(tally).endswith(fold(one.name)) for one in existing.values())
    if not (change or is_known) and _OTHER_AMOUNT.search(keyboard(tally)):
        raise Refusal("Give a whole number, in digits alone, as in: !count heat +2")
    wanted = _counter_meant(call, tally[: change.start()] if change else tally, existing)
    found = existing.get(wanted.id)
    if not found and not change:
        raise Refusal(unknown(wanted.label, [one.label for one in existing.values()], "counter"))
    if not found and _SIGNED.search(keyboard(wanted.name)):
        raise Refusal(f"Give one change at a time. {excerpt(tally)} has two.")
    call.see(counter := found or wanted)
    if delete:
        perform(call, counters.delete_counter(counter))
    elif change:
        sign = (change["sign"] or change["step"] or "").strip().lower()
        sign = _SIGNS.get(sign, sign)
        amount = whole_number(sign + (change["amount"] or "1"), "the count", -MAX_COUNT, MAX_COUNT)
        most = whole_number(change["most"], "its most", 1, MAX_COUNT) if change["most"] else None
        is_relative = sign and not change["set"] and not most
        if is_relative and not found:
            _check_no_slip(wanted, existing)
        perform(call, counters.count(counter, amount, None if is_relative else amount, most))
    return None if delete or change else f"{counter}."


def _check_no_slip(new: Counter, existing: dict[str, Counter]) -> None:
    """A change to a counter that is not there was probably meant for one that is."""
    others = [one for one in existing.values() if new.unit in ("", one.unit)]
    spellings = [one.name for one in others] + [one.label for one in others if not new.unit]
    if near := near_miss(new.name, spellings, _NEAR):
        meant = [one.label for one in others if near in (one.name, one.label)]
        raise Refusal(
            f"Did you mean {series(meant, 'or', 4)}? To start another: !count {new.label} = 0"
        )


def _counter_meant(call: Call, text: str, existing: dict[str, Counter]) -> Counter:
    """As a new one would be. Only a unit's whole name makes it that unit's."""
    if not (words := text.split()):
        raise Misuse("Name the counter.")
    may_be_a_units = words[1:] or any(one.unit for one in existing.values())
    named = subjects(call) if call.table.state.game and may_be_a_units else {}
    for length in range(min(len(words) - 1, MAX_NAME // 2), 0, -1):
        if unit := exact(fold(" ".join(words[:length])).removesuffix("'s"), named):
            if words[length - 1].endswith(","):
                raise Refusal(_ONE_UNIT)
            return _units_counter(call, unit, valid_name(" ".join(words[length:])))
    if (copies := _COPIES.match(fold(text))) and exact(copies[1], named):
        raise Refusal(_ONE_UNIT)
    if fold(words[0]) == "table" and (shared := existing.get(f":{fold(' '.join(words[1:]))}")):
        return shared
    return _own_counter(call, text, named, existing) or Counter(
        id=f":{fold(text)}", name=valid_name(text), is_gms=call.is_gm
    )


def _own_counter(
    call: Call, name: str, named: dict[str, Subject], existing: dict[str, Counter]
) -> Counter | None:
    """A name alone is that of the speaker's unit, if that has one, or only other units do."""
    same = [one for one in existing.values() if fold(one.name) == fold(name)]
    held = [
        unit for unit in named.values() if same and call.campaign.seat(unit.name).person == call.me
    ]
    if len(held) != 1:
        return None
    own = _units_counter(call, held[0], same[0].name)
    return own if own.id in existing or all(one.unit for one in same) else None


def _units_counter(call: Call, unit: Subject, name: str) -> Counter:
    own = unit.units[:1]
    sheet = call.table.sheets.of(own[0]) if own and own[0].sheet == unit.name else unit.sheet
    fighter = call.table.sheets.fighter_id(sheet) if sheet else ""
    counter_id = f"{fighter or f'{fold(unit.name)}:'}{fold(name)}"
    is_secret = not sheet and any(one.is_secret for one in own)
    return Counter(id=counter_id, name=name, unit=unit.name, fighter=fighter, secret=is_secret)


_COUNT: Forms = {"": look(_counters), "TALLY [delete/off]": replying(_count)}
COMMANDS = (declare("count", "Extras", _COUNT, "heat 3/6", sheetless=True, sets_up=True),)
