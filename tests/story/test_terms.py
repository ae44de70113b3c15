"""`!what` knows every word of a game that its menus, sheets and results use."""

import random
import re
from pathlib import Path

import pytest

from ircbot.chat.glossary import Glossary
from ircbot.engine import Shelf, fold
from ircbot_plugins.mechastellar.sheets.tables import STOCK
from ircbot_plugins.mechastellar.sheets.tables import TABLES as STELLAR
from ircbot_plugins.mjmecha.sheets import types
from ircbot_plugins.mjmecha.sheets.catalogue import catalogue
from ircbot_plugins.mjmecha.sheets.lifepath_tables import LIFEPATHS, PATHS
from ircbot_plugins.mjmecha.sheets.tables import Damage, Range, Viral
from ircbot_plugins.pilz.sheets.tables import TABLES as PILZ
from ircbot_plugins.srw.sheets.tables import TABLES as SRW
from tests.support import lines
from tests.support.table import GAMES

#: Ordinary English and the names in these fights, which need no entry.
PLAIN = set(Path(__file__).with_name("plain_words.txt").read_text().split())
LISTED = {
    "mjmecha": [
        *LIFEPATHS, *(stage.name for stage in PATHS.stage), *PATHS.prototypes, *PATHS.military,
        *catalogue(Shelf()), *types.STATS, *types.ATTRIBUTES, *types.Perk.__args__,
        *(band.value for band in (*Damage, *Viral)), *(bracket.label for bracket in Range),
    ],
    "mechastellar": [*STOCK, *STELLAR.frames, *STELLAR.prices.figures],
    "pilz": [*PILZ.types, *PILZ.subtypes, *PILZ.opposing, *PILZ.bodies],
    "srw": [
        *SRW.types, *SRW.functions, *SRW.races, *SRW.kinds, *SRW.purchases, *SRW.options,
        *SRW.classes, *SRW.seishin, *SRW.steps,
    ],
}  # fmt: skip


def words(text):
    return set(re.findall("[a-z]{2,}", fold(text)))


def test_all_that_a_games_data_lists_has_an_entry_of_a_line_or_two(game):
    rules, glossary = GAMES[game], Glossary(GAMES[game], Shelf())
    listed = [*LISTED[game], *rules.checks.average, *(switch.name for switch in rules.switches)]
    assert [term for term in listed if not glossary.exactly(term)] == []
    assert max(map(len, glossary.terms.values())) <= 330


def test_no_word_of_a_sheet_or_a_fight_lacks_an_entry(sampled, game):
    table, chance = sampled(game), random.Random(1)
    names = [sheet.key.id for sheet in table.store.sheets(game)]
    said = [table.say(f"<Mara> /msg sheet {name}") for name in names]
    fighters = re.findall(r"(\w+)[,.]", table.say("<Mara> !roster").partition("See")[0])
    table.say(f"<Mara> !fight {', '.join(fighters[::2])} vs {', '.join(fighters[1::2])}")
    table.say("<Mara> !repair all", *lines.opening(game))
    for _ in range(40):
        if table.state.fighting:
            table.say(lines.fishing_line(game, chance, table).replace("roll d6", "status"))
            said.append(table.say(f"<Mara> /msg status {lines.SCENES[game][2]}"))
    for revision in (*table.store.history("#mecha", 1), *table.store.history("#mecha", 2)):
        said += (one.text for one in revision.entries if one.kind in ("round", "event", "out"))
        said += (f"{roll.what} {roll.explain()}" for roll in revision.rolls)
    glossary = Glossary(GAMES[game], Shelf())
    named = words(" ".join([*names, *re.findall(r'(?:name|notes|weapon) = "(.*?)"', GAMES[game].samples.read_text())]))  # fmt: skip
    flourishes = GAMES[game].narrator.flourishes
    named |= words(str([flourishes.criticals, flourishes.kills]))
    known = PLAIN | named | words(" ".join(glossary.terms))
    unknown = (word for word in words(" ".join(said)) - known if not glossary.exactly(word))
    assert " ".join(sorted(unknown)) == ""


@pytest.mark.parametrize(
    ("game", "asked", "answer"),
    [
        ("mjmecha", "what strain", "Strain: The load"),
        ("mjmecha", "what is Clout?", "+2 in every allocation contest"),
        ("mjmecha", "what fell into", "It gives a pool of 18. It is a Defining Event"),
        ("mjmecha", "what belter", "+1 to open-ended rolls on empty terrain"),
        ("mjmecha", "what Devastating 2", "Devastating:"),
        ("mjmecha", "what sniper rifle", "MBP: ranged at"),
        ("mjmecha", "what attack", "!attack: Fires one weapon"),
        ("mjmecha", "what mooks", "See !rules mooks"),
        ("mjmecha", "what strian", 'MJMecha has no term "strian". Did you mean strain?'),
        ("mjmecha", "what sen", "Which term: sensor head, sensor mast or sensors?"),
        ("mjmecha", "help strain", "Strain: The load"),
        ("mjmecha", "help aim", "+1 penetration and -2 to hit"),
        ("mjmecha", "help close attack", "Close: A kind of weapon"),
        ("mjmecha", "help close", "Usage: !close"),
        ("mjmecha", "help cast", "Usage: !cast"),
        ("mjmecha", "help frobnicate", 'There is no command "frobnicate"'),
        ("mechastellar", "what bazooka", "2 x 500"),
        ("pilz", "what Engage", "A close fight inside a zone"),
        ("pilz", "what flak", "damage 10/20/40"),
        ("srw", "what flash", "for 10 SP"),
        ("srw", "what autopilot", "The bot, giving orders"),
    ],
)
def test_a_term_is_explained(sampled, game, asked, answer):
    assert answer in sampled(game).say(f"<Ann> !{asked}")


def test_a_part_that_a_gm_added_is_a_term_unless_it_is_secret(sampled):
    table = sampled()
    part = 'name = "Veil"\ntype = "system"\nmbp = 9\nsubsystems = [{kind = "system", ecm = 2}]'
    table.load_text(f'game = "mjmecha"\n[[part]]\n{part}')
    assert "Veil, 9 MBP" in table.say("<Ann> !what veil")
    table.say("<Mara> /msg hide Veil")
    for asked in ("what veil", "what vei", "what viel", "help veil"):
        assert "Veil" not in table.say(f"<Ann> !{asked}")
