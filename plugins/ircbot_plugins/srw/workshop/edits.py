"""What each command for building does to a unit. They work on its fields, as a file has them."""

from typing import Any

import msgspec

from ircbot.engine import (
    Arguments,
    Bench,
    Dice,
    Misuse,
    Refusal,
    by_name,
    find,
    find_word,
    fold,
    near_miss,
    read_fields,
    whole_number,
)
from ircbot_plugins.srw.sheets.kinds import DESIGN_WORDS
from ircbot_plugins.srw.sheets.tables import TABLES
from ircbot_plugins.srw.sheets.types import FEATS, PROPERTIES, SCORES, UnitSheet, respelled

#: After the first level, these come only with an event in the story.
BY_THE_GMS_WORD = ("flight", "beam coat", "force shield")
_SCORES = {name[:3]: name for name in SCORES} | {name: name for name in (*SCORES, "will")}
Fields = dict[str, Any]


def upgrade(bench: Bench, text: str, dice: Dice) -> None:
    if not (items := Arguments(text).items()):
        raise Misuse("Say what to buy. !shop lists what you can afford.")
    fields = msgspec.to_builtins(bench.fighter)
    for item in items:
        _buy(bench, fields, item)
    bench.put(read_fields(fields, UnitSheet))


def weapon(bench: Bench, text: str, dice: Dice) -> None:
    args, fields = Arguments(text), msgspec.to_builtins(bench.fighter)
    items, name = Arguments(args.split_off(":")).items(), args.rest()
    attacks = fields.setdefault("attack", [])
    attack = next((old for old in attacks if fold(old["name"]) == fold(name)), None)
    if attack is None:
        if len(items) < 2:
            meant = near_miss(name, (old["name"] for old in attacks))
            raise Misuse(
                (f"Did you mean {meant}? " if meant else "")
                + f"A new attack needs a kind ({', '.join(TABLES.kinds)}), "
                + f"then a property ({', '.join(PROPERTIES)})."
            )
        kind = find_word(respelled(items.pop(0)).removeprefix("concussive "), TABLES.kinds, "kind")
        harm = find_word(respelled(items.pop(0)), PROPERTIES, "property")
        attacks.append(attack := {"name": name, "kind": kind, "property": harm})
    for item in items:
        _improve(bench, attack, item)
    bench.put(read_fields(fields, UnitSheet))


def scrap(bench: Bench, text: str, dice: Dice) -> None:
    sheet: UnitSheet = bench.fighter
    scrapped = find(text, by_name(sheet.attack), "attack")
    if scrapped.finisher:  # Or it could be built again with no need of morale.
        bench.require_gm("scrap a finisher")
    sheet.attack.remove(scrapped)


def _counted(item: str) -> tuple[str, int | None]:
    name, _, count = respelled(item).lstrip("+").rpartition(" ")
    if name and count.lstrip("+-x").isdigit():
        return name, whole_number(count.lstrip("x"), "the steps", -999, 999)
    return respelled(item).lstrip("+"), None


def _add(fields: Fields, table: str, name: str, count: int) -> None:
    bought = fields.setdefault(table, {}).get(name, 0)
    if bought + count < 0 and table != "swaps":
        raise Refusal(f"There {'is' if bought == 1 else 'are'} {bought} of {name} to take back.")
    fields[table][name] = bought + count
    if not fields[table][name]:
        del fields[table][name]


def _include(listed: list[str], name: str, count: int) -> None:
    if count > 0:
        listed.append(name)
    elif name in listed:
        listed.remove(name)
    else:
        raise Refusal(f"There is no {name} to take back.")


def _buy(bench: Bench, fields: Fields, text: str) -> None:
    item, stated = _counted(text)
    (verb, _, rest), count = item.partition(" "), 1 if stated is None else stated
    if count < 0:
        _require_first_level(bench, "take a purchase back")
    if verb == "resist":
        _add(fields, "resist", find_word(rest, PROPERTIES, "property"), count)
    elif verb == "swap":
        _require_first_level(bench, "swap grades")
        for name, step in zip(rest.partition(" for ")[::2], (1, -1), strict=True):
            _add(fields, "swaps", find_word(name, PROPERTIES, "property"), step)
    elif item == "ap":
        _buy_ap(fields, count)
    elif item in _SCORES:
        _set_score(bench, fields, _SCORES[item], stated)
    elif (word := item.removesuffix(" robot")) in DESIGN_WORDS:
        _require_first_level(bench, f"change the {DESIGN_WORDS[word]}")
        bench.require_no_fights()
        fields[DESIGN_WORDS[word]] = word
    else:
        _buy_by_name(bench, fields, item, count)


def _buy_by_name(bench: Bench, fields: Fields, item: str, count: int) -> None:
    name = find_word(item, [*TABLES.steps, *TABLES.functions, *FEATS], "upgrade")
    if name in BY_THE_GMS_WORD:
        _require_first_level(bench, f"add {name}")
    if name in TABLES.steps:
        _add(fields, "upgrades", name, count)
    else:
        _include(fields.setdefault("feats" if name in FEATS else "functions", []), name, count)


def _buy_ap(fields: Fields, count: int) -> None:
    price, credits = count * TABLES.credits_for_ap["credits"], fields.get("credits", 0)
    if price > credits:
        raise Refusal(f"That costs {price} credits, and {fields['name']} has {credits} left.")
    fields["credits"] = credits - price
    fields["bought_ap"] = fields.get("bought_ap", 0) + count * TABLES.credits_for_ap["ap"]


def _set_score(bench: Bench, fields: Fields, name: str, score: int | None) -> None:
    if score is None:
        raise Misuse(f"Give the new score, as in: {name} {getattr(bench.fighter, name) + 2}.")
    if score < getattr(bench.fighter, name):
        _require_first_level(bench, "lower a score")
    fields[name] = score


def _require_first_level(bench: Bench, deed: str) -> None:
    if bench.fighter.level > 1:
        bench.require_gm(f"{deed} after the first level")


def _improve(bench: Bench, attack: Fields, item: str) -> None:
    word, _, rest = item.strip().partition(" ")
    if fold(word) == "shape":
        attack["shape"], attack["awaits_gm"] = rest.replace(" ", "").split("/"), not bench.is_gm
    elif fold(word) in ("approve", "approved"):
        bench.require_gm("approve a MAP attack")
        attack["awaits_gm"] = False
    elif fold(word) in ("finisher", "grades", "shots"):
        bench.require_gm(f"set {fold(word)}")
        attack["awaits_gm"] = False
        key = {"grades": "map_terrain", "shots": "map_ammo"}.get(fold(word), "finisher")
        attack[key] = rest or "yes"
    elif respelled(item) in PROPERTIES:
        attack["property"] = respelled(item)
        attack["awaits_gm"] = attack.get("awaits_gm") or ("shape" in attack and not bench.is_gm)
    else:
        _purchase(bench, attack, *_counted(item))


def _purchase(bench: Bench, attack: Fields, text: str, stated: int | None) -> None:
    count = 1 if stated is None else stated
    if count < 0 and attack.get("finisher"):
        bench.require_gm("take points back from a finisher")
    name = find_word(text, [*TABLES.purchases, *TABLES.options, "torpedo"], "purchase")
    if name in TABLES.purchases:
        _add(attack, "buy", name, count)
    elif name in TABLES.options:
        _include(attack.setdefault("options", []), name, count)
    else:
        attack["torpedo"] = count > 0
