"""What goes with dice in any channel: macros, counters, random tables, luck and seals."""

import re

from ircbot.chat.call import Call, answer_aside
from ircbot.chat.command import Forms, declare, look, replying
from ircbot.engine import Misuse, Refusal, exact, fold, keyboard, unknown, valid_name, whole_number
from ircbot.engine.parsing.names import MAX_NAME
from ircbot.table.contents.things import Counter
from ircbot.table.luck import against_fair, share_below
from ircbot.table.names import subjects
from ircbot.table.operation import perform
from ircbot.table.operations import extras, seals
from ircbot.text import quoted

_MOST = 1_000_000
_CHANGE = re.compile(r"(?:^|\s|(?=[+-]))(?:(=\s*)?([+-]?[0-9]+)(?:/([0-9]+))?)$")
_SIZES_SHOWN = 4
#: Fair dice are further out than this, one way or the other, one time in ten.
_ORDINARY = 0.05


def _macros(call: Call) -> None:
    """Alone, it lists yours."""
    listed = [f"{name}: {one.text}." for name, one in extras.macros_of(call).items()]
    answer_aside(call, *listed or ["You have none. Try: !macro gun 2d6+3"])


def _macro(call: Call, word: str) -> str:
    macro = extras.macro_named(call, word)
    return f"{call.speaker.nick}'s {macro.name}: {macro.text}"


def _counters(call: Call) -> None:
    listed = [f"{one}." for one in extras.counters_of(call)]
    call.reply(*listed or ["Nothing is counted here. Try: !count heat +1"])


def _count(call: Call, tally: str, delete: bool = False) -> str | None:
    """Keeps a named number for the table or a unit, such as heat or a clock. +1 and -1 change it,
    and 3/6 gives it a most. Alone, it lists them. Players change their own unit's, and those of
    the table that no GM made."""
    change = None if delete else _CHANGE.search(keyboard(tally))
    wanted = _counter_meant(call, tally[: change.start()] if change else tally)
    counters = extras.counters_of(call)
    if not (found := next((one for one in counters if one.id == wanted.id), None)) and not change:
        names = [f"{one.unit} {one.name}".strip() for one in counters]
        raise Refusal(unknown(f"{wanted.unit} {wanted.name}".strip(), names, "counter"))
    call.see(counter := found or wanted)
    if delete:
        perform(call, extras.delete_counter(counter))
    elif change:
        amount = whole_number(change[2], "the count", -_MOST, _MOST)
        most = whole_number(change[3], "its most", 1, _MOST) if change[3] else None
        is_relative = change[2][0] in "+-" and not change[1] and not most
        perform(call, extras.count(counter, amount, None if is_relative else amount, most))
    return None if delete or change else f"{counter}."


def _counter_meant(call: Call, text: str) -> Counter:
    """As a new one would be. Only a unit's whole name makes it that unit's."""
    if not (words := text.split()):
        raise Misuse("Name the counter.")
    named = subjects(call) if call.table.state.game and words[1:] else {}
    for length in range(min(len(words) - 1, MAX_NAME // 2), 0, -1):
        if unit := exact(fold(" ".join(words[:length])).removesuffix("'s"), named):
            name, own = valid_name(" ".join(words[length:])), unit.units[:1]
            sheet = (
                call.table.sheets.of(own[0]) if own and own[0].sheet == unit.name else unit.sheet
            )
            fighter = call.table.sheets.fighter_id(sheet) if sheet else ""
            counter_id = f"{fighter or f'{fold(unit.name)}:'}{fold(name)}"
            is_secret = not sheet and any(one.is_secret for one in own)
            return Counter(
                id=counter_id, name=name, unit=unit.name, fighter=fighter, secret=is_secret
            )
    return Counter(id=f":{fold(text)}", name=valid_name(text), is_gms=call.is_gm)


def _luck(call: Call, nick: str = "") -> str:
    """Compares someone's public dice in this channel with fair ones."""
    services, nick = call.table.services, nick or call.speaker.nick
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


_MACRO: Forms = {
    "WORD[:] delete/off/remove/clear": extras.delete_macro,
    "WORD[:] [=] TEXT": extras.store_macro,
    "WORD": look(_macro),
    "": look(_macros),
}
_COUNT: Forms = {"": look(_counters), "TALLY [delete/off]": replying(_count)}
_TABLE: Forms = {
    "": extras.list_tables,
    "NAME [add]: TEXT": extras.write_table,
    "TABLE show|delete": extras.show_table,
    "TABLE": extras.roll_on,
}
_SEAL: Forms = {"": seals.seal, "stir TEXT": seals.stir, "open": seals.open_seal}
COMMANDS = (
    declare("macro", "Extras", _MACRO, "gun 2d6+3", sheetless=True),
    declare("count", "Extras", _COUNT, "heat 3/6", sheetless=True, sets_up=True),
    declare(
        "table",
        "Extras",
        _TABLE,
        "weather: 3x clear, fog, storm",
        sheetless=True,
        dice_change_nothing=True,
    ),
    declare("luck", "Extras", {"[NICK]": look(_luck)}, sheetless=True),
    declare("seal", "Extras", _SEAL, sheetless=True, alone=True),
)
