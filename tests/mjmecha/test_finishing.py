"""From the end of the lifepath to a machine that can fight."""

import re

import pytest

from ircbot.engine import Shelf
from ircbot.engine.kernel.dice import RandomDice
from ircbot_plugins.mjmecha.game import GAME
from ircbot_plugins.mjmecha.sheets import hangar
from ircbot_plugins.mjmecha.sheets.types import STATS, Mecha, Pilot
from ircbot_plugins.mjmecha.workshop.random_builds import random_parts

ACADEMY = "<Bo> !new Ash: Classic, Urchin, Otaku, Military Academy, Civilian, Noble"


@pytest.mark.parametrize("seed", range(12))
def test_a_player_who_only_types_the_next_hint_gets_a_machine_that_fights(sampled, seed):
    table = sampled(seed=seed)
    said = table.say("<Bo> /msg new Ash: random")
    for _ in range(4):
        if hint := re.search(
            r"Next: .*?(!\w+ (?:random|Glowing Lines))", " ".join(said.split("\n-> Bo: "))
        ):
            said = table.say(f"<Bo> /msg {hint[1]}")
    assert table.sheet("Ash")["mecha"] == "Ash's mecha"
    assert not re.search(
        "free point|specialties|over budget|over Psyche", table.say("<Bo> /msg sheet")
    )
    assert "Round 1" in table.say("<Mara> !fight Ash vs Grunt")


@pytest.mark.parametrize("mbp", [13, 14, 20, 35, 60, 100, 160, 300, 9999])
def test_a_random_machine_is_legal_and_armed_within_any_budget(mbp):
    pilot = Pilot(name="Ash", mecha="It", mbp=mbp, **dict.fromkeys(STATS, 7))
    for seed in range(4):
        shelf = Shelf([pilot], GAME.rules({}))
        shelf.put(mecha := Mecha(name="It", parts=random_parts(pilot, shelf, RandomDice(seed))))
        GAME.kind_of(mecha).check(mecha, shelf)
        assert min(mbp, 100) * 0.7 <= hangar.cost(mecha, shelf) <= mbp
        assert GAME.unit(pilot, shelf).machine.condition.mounts


def test_a_budget_too_small_for_a_weapon_is_said_to_be(sampled):
    table = sampled()
    table.say(ACADEMY, "<Mara> !set Ash mbp 9")
    assert "An armed machine takes 13 MBP, and Ash has 9" in table.refused("<Bo> !build random")


def test_what_was_spent_can_be_taken_back_until_the_first_fight(sampled):
    table = sampled()
    table.say(ACADEMY)
    made = table.sheet("Ash")
    table.say("<Bo> !spend mbp 2; spend random; train random")
    assert table.sheet("Ash")["mbp"] == made["mbp"] + 20
    table.say("<Bo> !spend mbp -1")
    assert table.sheet("Ash")["mbp"] == made["mbp"] + 10
    assert "no more free points in mbp" in table.refused("<Bo> !spend mbp -2")
    table.say("<Bo> !spend undo; train undo")
    assert table.sheet("Ash") == made
    table.say("<Bo> !spend random; train random; build random", "<Mara> !fight Ash vs Grunt")
    for ending in ("status", "end"):
        table.say(f"<Mara> !{ending}")
        assert "has been in a fight" in table.refused("<Bo> !spend undo")
        assert "has been in a fight" in table.refused("<Bo> !train undo")


def test_points_that_paid_for_the_machine_cannot_be_taken_back(sampled):
    table = sampled()
    table.say(ACADEMY, "<Mara> !set Ash mbp 20", "<Bo> !spend mbp 3; build Trooper")
    assert "That costs 30 MBP" in table.refused("<Bo> !spend undo")


def test_the_habitat_menu_says_what_each_does(sampled):
    said = sampled().say("<Bo> /msg new Ash", "<Bo> /msg Classic")
    assert "Belter (+1 to open-ended rolls on empty terrain)" in said


def test_parts_are_listed_with_their_figures_and_compared(sampled):
    table = sampled()
    assert re.search(r"Rifle 7 \(Short-Long, acc [+-]\d, pen 7\b", table.say("<Bo> !parts weapon"))
    assert "Jammer 8 (ecm +1)" in table.say("<Bo> !parts system")
    said = table.say("<Bo> !parts rifle, bazooka vs pistol")
    assert said.index("Rifle, 7") < said.index("Bazooka, 10") < said.index("Pistol, 3")
