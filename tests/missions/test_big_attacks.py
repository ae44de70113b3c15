"""What a boss does in a mission, and what the table may know of its foes' odds."""

import re

import pytest

from tests.missions.arena import GUNS, close_quarters, log_of, wait_for


@pytest.fixture
def boss(briefed, sampled, game, cast):
    """The ward is a boss whom the GM runs."""
    table = briefed({"side": "foes", "units": cast.ward})
    place = close_quarters(table, game)
    table.say(f"<Mara> !set {cast.ward} actions 2; mission set Cold Harbour: at {place}")
    table.say("<Ann> !prefer auto", "<Mara> !mission start Cold Harbour")
    return table


def pass_on(table):
    """As `pass_round`, and a boss in MJMecha lets its further attacks go."""
    said, round_ = [], table.fight.round
    while table.fight.round == round_:
        question = table.question
        name = table.fight.units[question.unit].name
        line = f"pick {len(question.options)}" if question.options else f"as {name}: pass"
        said.append(table.say(f"<Mara> !{line}"))
    return " ".join(said)


def test_a_boss_shows_its_big_attack_a_round_ahead_and_every_third_round(boss, cast):
    warned = f"{cast.ward} winds up a big attack on {cast.hero}, for next round."
    assert [boss.fight.round for _ in range(7) if warned in pass_on(boss)] == [2, 5, 8]
    assert f"{cast.ward}'s big attack on {cast.hero} comes next round." in boss.say("<Ann> !status")


def test_a_big_attack_that_is_not_made_is_lost(boss, cast):
    lapsed = f"{cast.ward}'s big attack comes to nothing."
    assert [boss.fight.round for _ in range(4) if lapsed in pass_on(boss)] == [4]


def test_the_big_attack_comes_once_and_deals_more(boss, game, cast):
    def odds():
        said = boss.refused(f"<Mara> !as {cast.ward}: odds attack {cast.hero} {GUNS[game]}")
        if game == "mjmecha":
            return float(re.search(r"on the core ([\d.]+)%", said)[1])
        return int(re.search(r"for (\d+)|(\d+) damage", said)[0].strip("for damge"))

    pass_on(boss)
    usual = odds()
    pass_on(boss)
    boss.restart()
    if game == "mjmecha":
        assert odds() > usual
        boss.say("<Ann> !pass")
    else:
        wait_for(boss, cast.ward)
        assert odds() / usual >= 2
    boss.say(f"<Mara> !mod {cast.ward} -30 attack lasting")
    boss.say(f"<Mara> !as {cast.ward}: attack {cast.hero} {GUNS[game]}")
    assert log_of(boss).count(f"Here comes {cast.ward}'s big attack.") == 1
    assert boss.unit(cast.ward).winds_up_on is None


def test_a_hurt_boss_acts_once_more_for_this_fight_alone(boss, cast):
    said = boss.say(f"<Mara> !set {cast.ward} {cast.wound}") + pass_on(boss) + pass_on(boss)
    assert said.count(f"{cast.ward} enters a second phase: 3 actions a round") == 1
    assert (boss.unit(cast.ward).actions, boss.sheet(cast.ward)["actions"]) == (3, 2)
    warned = [boss.fight.round for _ in range(4) if "winds up" in pass_on(boss)]
    assert warned == [4, 6]


def test_outside_a_mission_a_boss_only_acts_twice(boss, game, cast):
    boss.say("<Mara> !end", f"<Mara> !auto {cast.ward} off; fight {cast.hero} vs {cast.ward}")
    said = boss.say(f"<Mara> !set {cast.ward} {cast.wound}") + pass_on(boss) + pass_on(boss)
    assert not re.search("winds up|second phase", said)


@pytest.fixture
def against(sampled, game, cast):
    def start(change, count=2):
        table = sampled(game)
        table.say(f"<Ann> !play {cast.ward}", f"<Mara> /msg hide {cast.foe}; {change}")
        sides = f"{cast.ward} vs {count} {cast.foe} at {close_quarters(table, game)}"
        table.say(f"<Mara> !auto {cast.foe} off; fight {sides}; mod {cast.ward} +30 lasting")
        return table

    return start


def has_odds(table, game, foe):
    said = table.refused(f"<Ann> !odds attack {foe} {GUNS[game]}")
    assert "% to hit" in said or "A !scan changes that" in said
    return "% to hit" in said


def test_a_scan_of_one_copy_gives_odds_against_all(against, game, cast):
    table = against("status")
    assert not has_odds(table, game, f"{cast.foe} 2")
    assert "success" in table.say(f"<Ann> !scan {cast.foe} 1")
    assert has_odds(table, game, f"{cast.foe} 2")
    table.say("<Mara> !undo")
    assert not has_odds(table, game, f"{cast.foe} 2")


def test_a_familiar_foe_needs_no_scan_and_only_the_gm_makes_one(against, game, cast):
    table = against(f"set {cast.foe} familiar yes")
    assert has_odds(table, game, f"{cast.foe} 1")
    assert "Only the GM" in table.refused(f"<Ann> !set {cast.ward} familiar yes")


def test_a_boss_is_a_mystery_until_the_last_scan(against, game, cast):
    table, known = against(f"set {cast.foe} actions 2", count=1), []
    for _ in range(3):
        assert "success" in table.say(f"<Ann> !scan {cast.foe}")
        known.append(has_odds(table, game, f"{cast.foe} 1"))
        pass_on(table)
    assert known == [False, False, True]
