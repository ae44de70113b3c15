"""Counters, timed modifiers, random tables and inline rolls."""

import pytest

from tests.missions.arena import CASTS
from tests.support.hearing import SQUADS


def test_a_counter_works_with_no_game_and_is_kept(table):
    assert table.say("<Ann> !count heat +1") == "Ann counts heat 1. That is a new counter."
    assert table.say("<Bo> !count Heat 3/6") == "Bo counts heat 3/6 (it was 1)."
    assert table.say("<Bo> !count heat +9") == "Bo counts heat 6/6, which is full (it was 3)."
    table.say("<Ann> !count spare fuel = -2", "<Ann> !count heat-1")
    table.restart()
    assert table.say("<Cy> !count") == "heat 5/6. spare fuel -2."
    table.say("<Cy> !count heat delete")
    assert "no counter" in table.refused("<Cy> !count heat")


def test_at_a_table_each_counter_has_its_keeper(seated):
    seated.say("<Mara> !count doom 1/4", "<Ann> !count Kestrel heat +2", "<Bo> !count loot 5")
    assert seated.say("<Cy> !count") == "doom 1/4. loot 5. Kestrel's heat 2."
    assert "Only the GM" in seated.refused("<Ann> !count doom -1")
    assert "Only the GM" in seated.refused("<Bo> !count Kestrel heat +9")
    assert "!play" in seated.refused("<Cy> !count loot 0")
    assert seated.say("<Ann> /msg !count loot +9") == "Ann counts loot 14 (it was 5)."
    seated.say("<Mara> !undo")
    assert seated.say("<Ann> !count loot") == "loot 5."


@pytest.mark.parametrize(
    "typed",
    ["Kestrel ammo - 1", "Kestrel's ammo -1", "ammo -1", "Ammo -= 1", "ammo--", "ammo=4", "ammo 4 / 6", "ammo minus 1", "ammo to 4", "ammo set to 4", "ammo 4 of 6"],
)  # fmt: skip
def test_each_way_of_typing_a_change_reaches_her_counter(seated, typed):
    seated.say("<Ann> !count Kestrel ammo 5/6", "<Bo> !count Brigand ammo 9")
    assert seated.say(f"<Ann> !count {typed}") == "Ann counts Kestrel's ammo 4/6 (it was 5)."
    assert seated.say("<Ann> !count") == "Brigand's ammo 9. Kestrel's ammo 4/6."


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("<Ann> !count Kestrel amo -1", "Kestrel ammo"),
        ("<Ann> !count Kestrl ammo -1", "Kestrel ammo"),
        ("<Ann> !count dooom +1", "doom"),
        ("<Mara> !count ammo -1", "Brigand ammo or Kestrel ammo"),
    ],
)
def test_a_slip_is_asked_about_and_can_be_insisted_on(seated, line, meant):
    seated.say("<Ann> !count Kestrel ammo 5", "<Bo> !count Brigand ammo 9; count doom 1")
    question = seated.refused(line)
    assert f"Did you mean {meant}?" in question
    assert "a new counter" in seated.say(f"{line.split()[0]} {question[question.rindex('!') :]}")


@pytest.mark.parametrize("game", CASTS)
def test_status_shows_a_units_counters_and_a_fresh_copy_has_none(sampled, game):
    table, hero, foe = sampled(game), CASTS[game].hero, CASTS[game].foe
    table.say(f"<Ann> !play {hero}; count {hero} ammo 3/6", f"<Mara> /msg count {hero} curse 1")
    assert "Counters: ammo 3/6." in table.say(f"<Bo> !status {hero}")
    table.say(f"<Mara> !fight {hero} vs 2 {foe}; auto {foe} off; count {foe} 1 stun 2")
    assert "Counters: ammo 3/6." in table.say(f"<Ann> /msg status {hero}")
    assert "ammo 3/6, curse 1." in table.say(f"<Mara> /msg status {hero}")
    assert "Counters: stun 2." in table.say(f"<Bo> !status {foe} 1")
    table.say("<Mara> !end", f"<Mara> !repair all; fight {hero} vs 2 {foe}")
    assert table.say("<Bo> !count") == f"{hero}'s ammo 3/6."
    table.say("<Mara> !undo")
    assert "stun 2" in table.say("<Bo> !count")


def test_a_name_alone_is_ones_own_units_before_it_is_the_tables(seated):
    seated.say(
        "<Ann> !count Kestrel ammo 6", "<Bo> !count ammo 3", "<Mara> !count ammo 9; count fuel 1"
    )
    seated.say("<Ann> !count ammo -1; count Kestrel fuel 5", "<Bo> !count ammo add 1")
    assert seated.say("<Cy> !count").startswith(
        "ammo 9. fuel 1. Brigand's ammo 4. Kestrel's ammo 5."
    )
    assert seated.say("<Bo> !count fuel", "<Ann> !count table fuel") == "fuel 1.\nfuel 1."


@pytest.mark.parametrize("units", ["Kestrel, Brigand", "Brigand2", "Brigands 1-2"])
def test_several_units_make_no_counter_with_an_odd_name(seated, units):
    seated.say("<Mara> !fight Kestrel vs 2 Brigand; auto Brigand off", dice=[7, 4, 2])
    assert "one unit" in seated.refused(f"<Mara> !count {units} stun +1")


def test_a_channel_has_forty_counters(table):
    table.say(*(f"<Ann> !count c{n}x 1" for n in range(40)))
    assert "at most 40" in table.refused("<Ann> !count more 1")


@pytest.mark.parametrize("game", SQUADS)
def test_a_timed_modifier_runs_out_by_itself_and_says_so(sampled, game):
    table, (_, played) = sampled(game), SQUADS[game]
    table.say(f"<Ann> !play {played}; prefer auto", f"<Mara> !auto {played} off")
    other = SQUADS[game][0].split(", ")[1]
    table.say(f"<Bo> !play {other}; prefer auto", f"<Mara> !fight {played} vs {other}")
    assert "until round 2 ends" in table.say(f"<Mara> !mod {played} -1 smoke for 2 rounds")
    said = ""
    while table.fight.round < 3:
        assert [boost.label for boost in table.unit(played).boosts] == ["smoke"]
        said = table.say(f"<Mara> !as {table.fight.units[table.question.unit].name} pass")
    assert f"The -1 (smoke) on {played} runs out. Round 3" in said
    assert table.unit(played).boosts == []


@pytest.mark.parametrize(
    ("words", "lasting", "last_round"),
    [
        ("guard until end of next round", True, 2),
        ("until the end of his next turn, guard", True, 2),
        ("guard till the next round ends", True, 2),
        ("guard until the end of the round", True, 1),
        ("guard for the rest of this round", True, 1),
        ("guard until next round", True, 1),
        ("guard this round", True, 1),
        ("guard (3 rounds)", True, 3),
        ("guard on attacks for 3 rounds", True, 3),
        ("guard until round 4", True, 4),
        ("guard through the end of round 4", True, 4),
        ("guard for three rounds", True, 3),
        ("guard for the next 2 turns", True, 2),
        ("guard lasting 2 rounds", True, 2),
        ("guard for the rest of the fight", True, 0),
        ("guard until combat ends", True, 0),
        ("guard on its next roll", False, 0),
        ("guard for the next attack", False, 0),
    ],
)
def test_how_long_a_modifier_lasts_is_no_part_of_its_name(duel, words, lasting, last_round):
    duel.say(f"<Mara> !mod Kestrel +2 {words}")
    (boost,) = duel.unit("Kestrel").boosts
    assert (boost.label, boost.lasting, boost.last_round) == ("guard", lasting, last_round)


@pytest.mark.parametrize(
    "words",
    ["until he moves", "for 5 minutes", "next round", "for a while", "for the next 2 attacks"],
)
def test_a_time_that_cannot_be_kept_is_refused(duel, words):
    assert "cannot time" in duel.refused(f"<Mara> !mod Kestrel +2 guard {words}")


def test_a_name_that_only_sounds_like_a_time_is_a_name(duel):
    assert "(will to fight) on the next roll" in duel.say("<Mara> !mod Kestrel +2 will to fight")


def test_a_random_table_is_an_operators_or_a_gms_to_write_and_anyones_to_roll(table):
    assert "Only an operator" in table.refused("<Ann> !table weather: fog")
    assert "rolls a d4" in table.say("<@Mara> !table Weather: 3x clear, fog; thick")
    table.say("<Mara> !table weather add: hail, or sleet | storm")
    table.restart()
    assert table.say("<Ann> !table wea", dice=[3]) == "Ann rolls on weather, d6 [3]: clear"
    assert table.say("<Ann> !table weather", dice=[5]).endswith(": hail, or sleet")
    for typed in ("!table weather show", "!table weather delete", "/msg !table weather"):
        assert "Only an operator" in table.refused(f"<Ann> {typed}")


def test_no_random_table_is_lost_unseen(seated):
    seated.say("<Mara> !table loot: sword, shield")
    assert "There is a table loot" in seated.refused("<Mara> !table loot: axe")
    assert "-> Mara: loot: sword | shield" in seated.say("<Mara> !table loot delete")
    assert "100 entries" in seated.refused("<Mara> !table big: " + "a," * 101)


@pytest.fixture
def inline(table):
    assert "Only an operator" in table.refused("<Ann> !inline on")
    assert table.say("<Ann> I swing [[2d6]]") == ""
    table.say("<@Mara> !inline on")
    table.restart()
    return table


@pytest.mark.parametrize(
    ("talk", "said"),
    [
        ("I swing [[2d6+1]] at him", "2d6+1: [3,4]+1 = 8"),
        ("/me swings [[ d6 axe ]] and [[d8]]", "d6 (axe): [3] = 3; d8: [4] = 4"),
        ("2d6 for luck", "2d6 (for luck): [3,4] = 7"),
        ("Roll 2d6", "2d6: [3,4] = 7"),
        ("I vent [[2d6[heat]]]", "2d6 (heat): [3,4] = 7"),
        ("[[d20+[[1d4]]]] to hit", "d20+(1d4): [3]+([4]) = 7"),
        ("[[d6[a]+[[d4[b]]]]]", "d6 (a)+(d4 (b)): [3]+([4]) = 7"),
        ("[[((2d6+1)+2)]]", "((2d6+1)+2): (([3,4]+1)+2) = 10"),
        ("I forget to close [[2d6", "2d6: [3,4] = 7"),
        ("((or [[d20]]?)) I swing [[2d6]] ((not [[d8]]", "2d6: [3,4] = 7"),
        ("2d6 ((or, d8 and [[d20]]))", "2d6: [3,4] = 7"),
        ("I fire [[Gun]]", "2d6+3: [3,4]+3 = 10"),
    ],
)
def test_dice_in_talk_are_rolled(inline, talk, said):
    inline.say("<Ann> !macro gun 2d6+3")
    assert inline.say(f"<Ann> {talk}", dice=[3, 4]) == f"Ann rolls {said}"


def test_a_comment_swallows_no_later_roll(inline):
    inline.say("<Ann> !macro gun d6")
    said = inline.say("<Ann> [[d8 axe]], [[gun+1 shot]] and [[((d4))]]", dice=[1, 2, 3])
    assert said == "Ann rolls d8 (axe): [1] = 1; d6+1 (shot): [2]+1 = 3; ((d4)): (([3])) = 3"


@pytest.mark.parametrize(
    "talk",
    ["[[rifel+1]] and [[d6]]", "[[2d6]", "[[2d6[heat]]", "[[[[d4]]d6]]", f"[[d6{'+1' * 150}]]"],
)
def test_one_that_is_broken_is_refused_whole(inline, talk):
    assert inline.refused(f"<Ann> I try {talk}").startswith("Ann: ")


@pytest.mark.parametrize(
    "talk", ["roll call, everyone", "see [[Main Page]]", "I have 2d6", "[[d6; leave]]", "2 dogs",
             "(( [[d6]] ))", "((2d6))", "[OOC] try [[d6]]", "> I swing [[d6]]", "[[gun]]"]
)  # fmt: skip
def test_other_talk_is_left_alone(inline, talk):
    assert inline.say(f"<Ann> {talk}") == ""


def test_talk_runs_no_command(duel):
    duel.say("<Mara> !inline on")
    duel.say("<Ann> d20; yield", dice=[3])
    assert not duel.fight.over


def test_talk_with_no_roll_reads_no_table(inline):
    inline.say("<Ann> hello")
    queries = []
    inline.store.database.connection().set_trace_callback(queries.append)
    inline.say("<Ann> a plain line", "<Ann> /me waves")
    assert set(queries) == {"PRAGMA data_version"}
