"""Awards, and the history that a sheet shows."""

import pytest

from tests.missions.arena import CASTS
from tests.support.table import GAMES


@pytest.mark.parametrize(
    ("game", "award", "then", "field", "value"),
    [
        ("mjmecha", "10 MBP", "", "mbp", 140),
        ("mjmecha", "2 psyche", "", "psyche", 10),
        ("mjmecha", "2 stats", "spend body 2", "body", 10),
        ("mjmecha", "1 specialty", "train blade", "aptitudes", {"blade": 3, "whip": 1, "recon": 4, "sniper": 4, "hard to kill": 4}),
        ("mechastellar", "2 performance", "", "performance", 6),
        ("pilz", "1 trait", "train weapons", "weapons", 4),
        ("pilz", "3 traits", "train tactics", "tactics", 1),
        ("pilz", "20 weapon points", "mount spare in legs: flak 1", "earned_weapon_points", 20),
        ("srw", "1 level", "upgrade hp", "level", 2),
        ("srw", "5000 credits", "upgrade ap", "bought_ap", 5),
        ("srw", "1 seishin", "", "extra_seishin", 1),
    ],
)  # fmt: skip
def test_an_award_is_in_the_games_own_terms(sampled, game, award, then, field, value):
    table, hero = sampled(game), CASTS[game].hero
    table.say(f"<Ann> !play {hero}")
    assert "Only the GM" in table.refused(f"<Ann> !award {hero} {award}")
    if then:
        assert table.refused(f"<Ann> !{then}").startswith("Ann: ")
    assert table.say(f"<Mara> /msg award {hero} {award}").startswith(f"An award for {hero}: ")
    assert "over budget" not in table.say(f"<Ann> !{then or 'sheet'}")
    assert table.sheet(hero)[field] == value


def test_a_minor_trait_grows_more_slowly_and_every_trait_stops(sampled):
    table = sampled("pilz")
    table.say("<Ann> !play Warden", "<Mara> !award all 2 trait points")
    assert "Tactics takes 3 trait points, and Warden has 2" in table.refused("<Ann> !train tactics")
    table.say("<Ann> !train pilot")
    assert (table.sheet("Warden")["piloting"], table.sheet("Warden")["trait_points"]) == (4, 1)
    assert "Operating stops at 5" in table.refused("<Ann> !train operating")


def test_an_award_of_seishin_says_what_it_does_or_why_it_does_nothing(sampled):
    table = sampled("srw")
    assert "changes nothing until" in table.say("<Mara> !award Tern 1 seishin")
    assert "Tern learns " in table.say("<Mara> !rules seishin learned; award Tern 1 seishin")


@pytest.mark.parametrize("game", GAMES)
def test_a_sheet_shows_its_fights_kills_and_awards_and_undo_takes_them_back(sampled, game):
    table, (hero, _, foe, *_) = sampled(game), CASTS[game]
    award = f"1 {GAMES[game].awards[0].one}"
    if game == "srw":  # No modifier stops a Bullseye.
        table.say(f"<Mara> !set {hero} max hp 50000")
    table.say(f"<Mara> !fight {hero} vs 2 {foe}; mod {hero} +30 lasting; mod {foe} -30 lasting")
    table.say(f"<Mara> !repair all; fight {hero} vs 1 {foe}; remove {hero}")
    table.say(f"<Mara> !award {hero} {award}, for the dam")
    history = f"History: 2 fights, 1 won, 2 kills. Awards: {award}, “for the dam”."
    assert history in " ".join(table.lines(f"<Bo> /msg sheet {hero}")).replace(" -> Bo:", "")
    assert f"Awards: {hero}, {award}, “for the dam”." in table.say("<Mara> !recap")
    table.say("<Mara> !undo", "<Mara> !undo")
    said = table.say(f"<Bo> /msg sheet {hero}")
    assert "History: 1 fight, 1 won, 2 kills." in said
    assert "Awards" not in said


def test_an_amended_fight_counts_once(sampled):
    table = sampled()
    table.say("<Mara> !fight Wren vs 1 Grunt", "<Mara> !amend 1: remove Wren")
    assert "History: 1 fight, 0 won, 0 kills." in table.say("<Bo> /msg sheet Wren")


def test_an_award_to_a_secret_pilot_is_secret(sampled):
    table = sampled()
    table.say("<Mara> /msg hide Swift")
    said = table.lines("<Mara> !award Wren, Swift 5 mbp")
    assert [line.startswith("->") for line in said if "Swift" in line] == [True]
    assert "Swift" not in table.say("<Mara> !recap")


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("all 5 mbp", "Nobody has a seat"),
        ("Wren mbp", "give a number and MBP"),
        ("Wren -5 mbp", "The limits for MBP are 1 and 1000"),
        ("Wren 5 credits", 'There is no award "credits"'),
        ("Nobody 5 mbp", "There is no pilot"),
        ("Wren 5 mbp, " + "x" * 101, "at most 100 characters"),
    ],
)
def test_a_bad_award_is_refused(sampled, line, told):
    assert told in sampled().refused(f"<Mara> !award {line}")


@pytest.mark.parametrize(
    ("game", "new", "built", "lost"),
    [
        ("mjmecha", "random", "<Bo> !build Trooper", "the machine Trooper"),
        ("mechastellar", "4, light", "<Mara> !award Ash 1 performance", "1 award"),
        ("pilz", "serpent", "<Bo> !mount gun in tail: flak 1", "its gear"),
        ("srw", "real", "<Bo> !upgrade hp", "its upgrades"),
    ],
)
def test_a_second_new_asks_first_where_something_would_be_lost(sampled, game, new, built, lost):
    table, line = sampled(game), f"<Bo> !new Ash: {new}"
    assert table.say(line, line).count("Bo makes Ash") == 2
    table.say(built)
    assert f"who would be lost with {lost}. " in table.refused(line)
    assert "Bo makes Ash" in table.say(line.replace("!", "!delete Ash; "))
    assert "Awards" not in table.say("<Bo> /msg sheet")


def test_a_pilot_who_is_deleted_and_made_again_is_still_a_wreck(sampled):
    table = sampled("mechastellar")
    table.say("<Bo> !new Ash: 4", "<Mara> !set Ash hp 0", "<Bo> !delete Ash; new Ash: 4")
    assert "still a wreck" in table.refused("<Mara> !fight Ash vs Lark")
