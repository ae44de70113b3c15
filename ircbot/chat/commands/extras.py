"""What goes with dice in any channel: macros, random tables, luck and seals."""

from ircbot.chat.call import Call, answer_aside
from ircbot.chat.command import Forms, declare, look
from ircbot.table.luck import against_fair, share_below
from ircbot.table.operations import macros, random_tables, seals
from ircbot.text import quoted

_SIZES_SHOWN = 4
#: Fair dice are further out than this, one way or the other, one time in ten.
_ORDINARY = 0.05


def _macros(call: Call) -> None:
    """Alone, it lists yours."""
    listed = [f"{name}: {one.text}." for name, one in macros.macros_of(call).items()]
    answer_aside(call, *listed or ["You have none. Try: !macro gun 2d6+3"])


def _macro(call: Call, word: str) -> str:
    macro = macros.macro_named(call, word)
    return f"{call.speaker.nick}'s {macro.name}: {macro.text}"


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
    "WORD[:] delete/off/remove/clear": macros.delete_macro,
    "WORD[:] [=] TEXT": macros.store_macro,
    "WORD": look(_macro),
    "": look(_macros),
}
_TABLE: Forms = {
    "": random_tables.list_tables,
    "NAME [add|addrow]: [TEXT]": random_tables.write_table,
    "TABLE show|delete": random_tables.show_table,
    "TABLE": random_tables.roll_on,
}
_SEAL: Forms = {"": seals.seal, "stir TEXT": seals.stir, "open": seals.open_seal}
COMMANDS = (
    declare("macro", "Extras", _MACRO, "gun 2d6+3", sheetless=True),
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
