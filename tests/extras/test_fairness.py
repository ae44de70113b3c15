"""`!luck`, `!seal` and `ircbot verify`."""

import re
from pathlib import Path

import pytest

from ircbot.store import Store
from ircbot.store.moving.exporting import export_campaign
from ircbot.store.packing import unpack
from ircbot.table.importing import import_campaign
from tests.support.hearing import SQUADS
from tests.support.irc import ircbot
from tests.support.table import GAMES

MANUAL = Path(__file__).parents[2] / "docs" / "dice.md"


def manuals_die():
    """The function that the manual gives, which uses none of our code."""
    names = {}
    exec(re.search(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1], names)
    return names["die"]


def opened(table):
    return re.search("[0-9a-f]{64}", table.say("<Mara> !seal open"))[0]


def verify(table):
    (config := table.path.with_name("bot.ini")).write_text(f"[bot]\ndatabase = {table.path}\n")
    return ircbot("--config", config, "verify", "#mecha")


def test_luck_compares_public_dice_with_fair_ones(table):
    table.say("<Ann> !roll 12d6", "<Ann> !gmroll d20", "<Ann> /msg !roll d20", dice=[3, 4] * 7)
    table.say("<Bo> !roll 10d20", "<Cy> !roll d6", dice=[2] * 11)
    table.restart()
    assert table.say("<Ann> !luck") == (
        "Ann's dice here: 12 d6, average 3.5 against 3.5. "
        "Higher than about 50% of fair runs of as many dice. That is ordinary luck."
    )
    assert "That is unlucky" in table.say("<Ann> !luck bo")
    assert table.say("<Ann> !luck Cy").endswith("Too few dice to judge.")
    assert "no dice" in table.say("<Ann> !luck Di")


def test_a_fights_dice_count_for_the_units_player(duel):
    duel.say("<Bo> !pass", "<Ann> /msg !pass", dice=[9, 2])
    assert "2 d10, average 8.0" in duel.say("<Bo> !luck Ann")
    assert "no dice" in duel.say("<Mara> !luck")


def test_sealed_dice_follow_the_manuals_recipe(seated):
    digest = re.search("[0-9a-f]{64}", seated.say("<Mara> !seal"))[0]
    seated.say("<Ann> !seal stir blue; moon", "<Bo> !seal stir  é 7")
    first = seated.say("<Ann> !roll 2d20")
    assert "too late" in seated.refused("<Bo> !seal stir more")
    seated.say("<Ann> !gmroll d6", "<Ann> /msg !roll d6", dice=[1, 1])
    seated.refused("<Ann> !roll d6; nonsense")
    seated.restart()
    second = seated.say("<Bo> !roll d1000")
    seed, die = opened(seated), manuals_die()
    faces = [die(digest, seed, "blue; moon é 7", k, n) for k, n in enumerate((20, 20, 1000))]
    assert first.startswith(f"[Dice 0-1] Ann rolls 2d20: [{faces[0]},{faces[1]}]")
    assert second.startswith(f"[Die 2] Bo rolls d1000: [{faces[2]}]")
    assert seated.say("<Bo> !roll d6", dice=[5]) == "Bo rolls d6: [5] = 5"


def test_an_undo_never_rewinds_them(seated):
    seated.say("<Mara> !seal", "<Mara> !fight Kestrel vs Brigand")
    thrown = seated.store.extras.seals("#mecha")[0].thrown
    seated.say("<Mara> !undo")
    assert seated.say("<Ann> !roll d6").startswith(f"[Die {thrown}]")


@pytest.mark.parametrize("game", SQUADS)
def test_every_die_of_a_fight_is_sealed_even_after_a_private_order(sampled, game):
    table, (fight, played) = sampled(game), SQUADS[game]
    table.say(f"<Ann> !play {played}; prefer auto", "<Mara> !seal", f"<Mara> !{fight}")
    table.say("<Ann> /msg !pass", "<Ann> /msg !auto on")
    opened(table)
    history = table.store.history("#mecha", 1)
    thrown = sorted(die for one in history for roll in one.dice for die in roll.faces)
    sealed = table.store.extras.sealed_dice(table.store.extras.seals("#mecha")[0])
    assert sorted(die for line in sealed for die in line.faces) == thrown != []


def test_only_a_gm_or_an_operator_seals_and_opens(table):
    assert "Only an operator" in table.refused("<Ann> !seal")
    table.say("<@Mara> !seal")
    assert "Only an operator" in table.refused("<Ann> !seal open")
    assert "line of its own" in table.refused("<Mara> !roll d6; seal open")
    assert "with 0 dice" in table.say("<Ann> !seal")


def test_the_seed_is_in_no_reply_log_or_export_until_it_is_opened(seated, tmp_path):
    said = seated.say("<Mara> !seal", "<Mara> !fight Kestrel vs Brigand", "<Mara> !seal")
    seed, file = seated.store.extras.seals("#mecha")[0].seed, tmp_path / "moved"
    export_campaign(seated.store, "#mecha", file)
    rows = seated.store.database.execute_sql("SELECT record, state FROM revision")
    logged = b"".join(unpack(packed) for row in rows for packed in row if packed)
    assert seed.encode() not in file.read_bytes() + logged + (said + verify(seated).stdout).encode()
    opened(seated)
    seated.say("<Ann> !macro gun d6")
    export_campaign(seated.store, "#mecha", file)
    with Store(tmp_path / "other.db") as other:
        import_campaign(other, GAMES, file, "#new")
        assert other.extras.seals("#new")[0].seed == seed
        ann = seated.state.campaign.seat("Kestrel").person
        assert [one.key.id for one in other.things("#new", "macro")] == [f"{ann}:gun"]


def test_verify_finds_a_die_that_was_changed(seated):
    seated.say("<Mara> !seal", "<Ann> !roll 3d6", "<Ann> !roll d1")
    opened(seated)
    assert "Dice that match: all 4." in verify(seated).stdout
    seated.store.database.execute_sql("UPDATE sealed_dice SET faces = '[[1,2]]' WHERE first = 3")
    result = verify(seated)
    assert result.returncode
    assert "Die 3, a d1, showed 2 and should have shown 1." in result.stdout
