"""A GM's sheet is bound by no budget, and may act more than once a round."""

from collections import Counter

import pytest

from ircbot.engine import with_extra_turns
from ircbot.referee.game_check import check_game
from ircbot.sheets.files import read_files
from tests.support.table import GAMES

#: A sample to make a boss of, a foe, and a range at which they can fight at once.
BOSSES = {
    "mjmecha": ("Bastion", "Swift", "at medium"),
    "mechastellar": ("Anvil", "Lark", "at 4"),
    "pilz": ("Warden", "Adder", ""),
    "srw": ("Colossus", "Paladin", "at 2"),
}
#: Lines that make a sheet called Ogre, and then spend far too much on it.
SPENDING = {
    "mjmecha": (
        "new Ogre: Classic, Urchin, Otaku, Military Academy, Civilian, Noble",
        "build Hulk for Ogre: Super Robot frame, Heavy arm, Heavy arm, Sprinter legs, Sensor head, "
        "Sniper rifle, Gravity lance, Phase veil, Energy shield",
    ),
    "srw": ("new Ogre: super", "upgrade Ogre: hp 9, armour 9, rt 9"),
    "pilz": ("new Ogre: humanoid", "set Ogre weapons 5"),
}
SRW_BOSS = """game = "srw"
[[unit]]
name = "Ogre"
type = "super"
"""


@pytest.mark.parametrize("game", GAMES)
def test_a_boss_attacks_as_often_as_it_has_actions(sampled, game):
    table, (boss, foe, place) = sampled(game), BOSSES[game]
    table.say(f"<Mara> !set {boss} actions 3; fight {boss} vs 4 {foe} {place}")
    entries = table.store.history("#mecha", 1)[0].entries
    own = (one for one in entries if one.text.startswith("#") and f" {boss}'s" in one.text[:20])
    assert max(Counter(one.round for one in own).values()) == 3


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_bosses_play_the_same_when_reloaded_and_replayed(game):
    sheets = [placed.sheet for placed in read_files([game.samples], GAMES)]
    for sheet in (sheet for sheet in sheets if hasattr(sheet, "actions")):
        sheet.actions = 2
    assert all(check_game(game, sheets, seed) for seed in range(3))


def test_extra_turns_are_spread_through_the_round():
    order = with_extra_turns(list("Babcde"), lambda unit: 3 if unit == "B" else 1)
    assert "".join(order) == "BabBcdBe"


def test_a_gm_who_runs_a_boss_is_asked_for_its_second_attack(sampled):
    table = sampled()
    table.say("<Ann> !play Swift; prefer auto", "<Mara> !play Bastion; prefer auto")
    table.say("<Mara> !set Bastion actions 2; fight Bastion vs Swift at short", "<Ann> !pass")
    said = table.say("<Mara> !pass")
    assert "Bastion attacks again. With what? 1 shotgun, 2 flak turret" in said
    assert "Bastion's shotgun" in table.say("<Mara> 1")


@pytest.mark.parametrize("game", SPENDING)
@pytest.mark.parametrize("way", ["!", "/msg "])
def test_no_budget_binds_the_gms_own_sheet(sampled, game, way):
    table, (new, spend) = sampled(game), SPENDING[game]
    table.say(f"<Mara> {way}{new}", f"<Mara> {way}{spend}")
    assert table.sheet("Ogre")["unlimited"]


def test_a_player_in_a_secret_seat_is_still_bound(sampled):
    table = sampled("srw")
    table.say("<Bo> !roll 1", "<Mara> /msg new Ogre: super", "<Mara> /msg seat Ogre Bo")
    assert "That costs" in table.refused("<Bo> /msg upgrade hp 9, armour 9, rt 9")


@pytest.mark.parametrize(
    ("game", "line", "field"),
    [
        ("srw", "super, hp 30000", "hp"),
        ("srw", "super, actions 2", "actions"),
        ("mechastellar", "4, actions 2", "actions"),
        ("mechastellar", "4, unlimited", "unlimited"),
    ],
)
def test_only_the_gm_makes_a_boss(sampled, game, line, field):
    table = sampled(game)
    assert f"Only the GM can give a sheet its own {field}" in table.refused(
        f"<Bo> !new Ogre: {line}"
    )
    table.say(f"<Mara> !new Ogre: {line}")
    assert table.sheet("Ogre")[field]


def test_a_file_states_a_bosss_figures_outright(sampled):
    table = sampled("srw")
    table.load_text(SRW_BOSS + "hp = 30000\narmour = 900\n")
    assert "Hp 30000" in table.say("<Mara> !sheet Ogre")
    assert "30000/30000 HP" in table.say("<Mara> !status Ogre")


@pytest.mark.parametrize("mark", ["secret", "unlimited"])
def test_a_file_frees_a_sheet_that_is_marked_as_the_gms(table, mark):
    dear = SRW_BOSS + "upgrades = { hp = 9, armour = 9 }\n"
    table.load_text(f"{dear}{mark} = true")
    assert table.sheet("Ogre")["unlimited"]


@pytest.mark.parametrize(
    ("game", "line", "field", "value"),
    [
        ("srw", "Tern max hp 30000", "hp", 30000),
        ("mechastellar", "Lark max hp +250", "hp", 2950),
        ("mechastellar", "Lark shooting +1", "shooting", 12),
    ],
)
def test_a_figure_that_the_sheet_leaves_out_is_set_from_what_it_was(
    sampled, game, line, field, value
):
    table = sampled(game)
    table.say(f"<Mara> !set {line}")
    assert table.sheet(line.split()[0])[field] == value
