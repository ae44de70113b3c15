"""Lines made from the commands' own declarations, so that a new command is tried by default."""

import re

from ircbot.chat import grammar
from ircbot.chat.commands import full_router
from tests.missions.arena import CASTS
from tests.support.table import GAMES, PLUGINS

ROUTER = full_router(PLUGINS, "!")
NEW = {"mjmecha": "random", "mechastellar": "4", "pilz": "weapons 3", "srw": "real"}
_NAMES = "{name}"
#: What can stand in each slot. Any other slot takes a name.
_FILLINGS = {
    "ACTION": "1|2", "AMOUNT": "+3|-1", "BONUS": "+2|-1", "CHANNEL": "#mecha|#ooc", "ROOM": "#ooc", "CHOICE": "1|2",
    "CHANGES": "gm notes x", "CHECK": "all 2 vs 10|{name} 2", "CHOICES": "1|2",
    "COMMANDS": "mod {name} +1", "CONDITION": "round 4|{name} out", "DIFFICULTY": "",
    "DRAWING": "6x4", "FIGURE": "actions", "FIGURES": "", "FORCE": "1 {name}|{name} when gm",
    "GAME": "{game}", "KEY": "sesame", "KIND": "npc", "LABEL": "1|S1", "LINE": "{new}",
    "NICK": "Bo|Cy", "NUMBER": "1", "ORDERS": "{name}: pass|{name} check 3", "PAGE": "1",
    "PILOTS": "{name}|all", "PLACE": "", "PLAYER": "Bo|Cy|Mara", "REWARD": "1 {award}, for the {name} job",
    "ROUND": "1", "RULE": "salvage|repairs", "SESSION": "1", "SETTING": "on|paid|win round 3",
    "SIDES": "{name} vs 1 {name}|{name}, {name} vs {name}", "TALLY": "{name}|{name} 3|{name} heat +1|{name} heat",
    "TEXT": "d6|the well is dry|one, two", "TIME": "5m|2d", "VALUE": "2", "WORD": "gun|rush",
}  # fmt: skip


def forms(game):
    """Each command, with each of its usages and the operation that it asks for."""
    return [
        (command, usage, declared)
        for command in ROUTER.commands(game)
        for usage, declared in command.forms.items()
    ]


def typed(game, command, usage, names, chance):
    """One way of typing it. One that reads its own arguments gets its example, or a name."""
    if command.reads_itself:
        examples = [command.example, command.example, _NAMES, "", f"{_NAMES}: {{new}}"]
        text = chance.choice(examples) if usage else ""
    else:
        text = " ".join(_filled(grammar.parts_of(usage), chance)).replace(" :", ":")
    known = {"game": game, "new": NEW[game], "award": GAMES[game].awards[0].one}
    text = re.sub(r"\{(\w+)\}", lambda word: known.get(word[1]) or chance.choice(names), text)
    return f"{command.name} {text}".strip()


def _filled(parts, chance):
    for part in parts:
        if not isinstance(part, str):
            yield from _filled(part.parts, chance) if chance.random() < 0.5 else ()
        elif (word := chance.choice(part.split("|"))).isupper():
            yield chance.choice(_FILLINGS.get(word, _NAMES).split("|"))
        else:
            yield word.partition("/")[0]


def public_names(game):
    return [CASTS[game].hero, CASTS[game].ward, CASTS[game].foe]
