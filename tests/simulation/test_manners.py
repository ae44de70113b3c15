"""The autopilots play well, and as a sheet's manner says."""

import re

import pytest

from benchmarks.play.arena import mirrors, play, share_won
from benchmarks.play.measures import POLICIES
from tests.missions.arena import CASTS, close_quarters, log_of, mission, pass_round
from tests.support.table import GAMES


def with_missions(sampled, game, seed=1):
    table = sampled(game, seed)
    table.load(GAMES[game].missions)
    return table


@pytest.mark.parametrize("game", GAMES)
def test_a_lazy_side_loses_to_the_autopilot(game):
    tallies = play([(scene, POLICIES[game].LAZY) for scene in mirrors(game, 2)], 10)
    assert sum(map(share_won, tallies)) / len(tallies) <= 0.25


def test_the_melee_ace_fights_in_melee(sampled):
    table = with_missions(sampled, "mechastellar")
    weapons = []
    for _ in range(4):
        table.say("<Mara> !repair all; fight Major Carmine vs Anvil, Lark")
        weapons += re.findall(
            r"#\d+ Major Carmine's ([\w ]+?) (?:hits|misses|is blocked)", log_of(table)
        )
    assert weapons.count("machine gun") < len(weapons) / 2


def test_the_tanker_never_holds_its_attackers_near(sampled):
    table = with_missions(sampled, "mjmecha")
    table.say("<Ann> !play Wren", "<Bo> !play Halcyon")
    table.say("<Mara> !mission start The Salt Road written", "<Ann> !auto on", "<Bo> !auto on")
    table.say("<Mara> !playout")
    assert "Drayhorse" in (told := log_of(table))
    assert not re.search(r"Drayhorse (closes|holds \w+( \d)? at \w+ \(.*open)", told)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("win", "gives_up"), [("round 9", True), ("WARD out", False)])
def test_a_hurt_coward_gives_up_unless_a_goal_names_it(sampled, game, win, gives_up):
    table, cast = sampled(game), CASTS[game]
    foes = {"side": "foes", "units": f"{cast.ward}, {cast.foe}"}
    table.load_text(mission(game, foes, win=[win.replace("WARD", cast.ward)]))
    table.say(f"<Ann> !play {cast.hero}", f"<Mara> !set {cast.ward} manner coward")
    table.say(f"<Mara> !auto {cast.foe} off; mission start Cold Harbour")
    table.say(f"<Mara> !set {cast.ward} {cast.wound}")
    pass_round(table)
    pass_round(table)
    assert bool(table.unit(cast.ward).out) == gives_up


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("manner", ["escort", "brawler"])
def test_an_escort_guards_its_leader(sampled, game, manner):
    table, cast = sampled(game), CASTS[game]
    sides = f"{cast.hero} vs {cast.ward}, 2 {cast.foe} at {close_quarters(table, game)}"
    table.say(f"<Mara> !set {cast.foe} manner {manner}; fight {sides}")
    is_guarded = bool(re.search(rf"{cast.foe} \d guards {cast.ward}", log_of(table)))
    assert is_guarded == (manner == "escort")


@pytest.mark.parametrize(
    ("game", "name", "foe", "blade"),
    [
        ("mjmecha", "Wren", "Drover", "beam sabre"),
        ("mechastellar", "Shrike", "Lark", "glaive"),
        ("pilz", "Warden", "Quiver", "hammer"),
        ("srw", "Paladin", "Merlin", "light sword"),
    ],
)
def test_a_brawler_draws_its_blade_more_often_than_a_sniper(sampled, game, name, foe, blade):
    def swings(manner):
        table, count = sampled(game), 0
        for _ in range(4):
            table.say(f"<Mara> !repair all; set {name} manner {manner}; fight {name} vs {foe}")
            count += len(re.findall(rf"#\d+ {name}'s {blade}", log_of(table)))
        return count

    assert swings("brawler") > swings("sniper")


def test_a_manner_is_set_and_cleared_between_fights(sampled):
    table = sampled()
    assert "familiar to yes" in table.say("<Mara> !set Grunt manner coward; set Grunt familiar yes")
    assert "manner to none" in table.say("<Mara> !set Grunt manner none")
    assert "manner" not in table.sheet("Grunt")
    assert "mbp" in table.refused("<Mara> !set Grunt mbp none")
    table.say("<Ann> !play Wren", "<Mara> !fight Wren vs Grunt")
    assert "cannot change in a fight" in table.refused("<Mara> !set Grunt manner sniper")
