"""Loading a mission, starting it, its arrivals and its ending, in all four games."""

import pytest

from ircbot.sheets.files import BadSheets
from tests.missions.arena import log_of, mission, pass_round
from tests.support.table import GAMES
from tests.web.conftest import visit  # noqa: F401

START = "<Mara> !mission start Cold Harbour"
#: A reward, and the field of the hero's sheet that it raises, to what.
REWARDS = {
    "mjmecha": ("10 mbp", "mbp", 140),
    "mechastellar": ("1 performance", "performance", 5),
    "pilz": ("20 weapon points", "earned_weapon_points", 20),
    "srw": ("2 levels", "level", 3),
}


def foes(cast, **fields):
    return {"side": "raiders", "units": f"2 {cast.foe}", **fields}


def ambush(cast, when, **fields):
    return {"side": "raiders", "units": cast.ward, "when": when, "say": "A wreck stirs.", **fields}


def test_a_mission_is_briefed_and_fields_the_seated_players(briefed, cast):
    table = briefed({"side": "Allies", "units": cast.ward}, foes(cast), win=["round 5"])
    assert "Only the GM" in table.refused(START.replace("Mara", "Ann"))
    said = table.say(START)
    assert said.startswith(
        "Mission: Cold Harbour. [Scene] “Hold on.” To win: the end of round 4 (in 4 rounds)"
    )
    assert f"{cast.hero} and {cast.ward} vs {cast.foe} 1/2." in said
    assert [unit.side for unit in table.fight.units] == [0, 0, 1, 1]
    assert "A fight is on" in table.refused(START)


def test_a_force_arrives_as_its_round_begins_and_acts_in_it(briefed, cast):
    table = briefed(foes(cast), ambush(cast, "round 2"))
    table.say(START)
    said = pass_round(table)
    assert said.index("[Scene] “A wreck stirs.”") < said.index("Joining") < said.index("Round 2")
    asked = set()
    while table.fight.round == 2:
        asked.add(name := table.fight.units[table.question.unit].name)
        table.say(f"<Mara> !as {name}: pass")
    assert cast.ward in asked


def test_a_player_learns_nothing_of_an_ambush(sampled, visit, game, cast):  # noqa: F811
    def all_that_is_seen(*forces):
        table = sampled(game)
        table.load_text(mission(game, foes(cast), *forces, win=["round 9"], won="Done.", reward=REWARDS[game][0]))  # fmt: skip
        table.say(f"<Ann> !play {cast.hero}")
        looks = ["missions", "mission", "mission cold", "sheet Cold Harbour", "roster", "goal"]
        looks += ["status", f"status {cast.ward}", f"attack {cast.ward}", "log", "mission send"]
        said = [table.say(f"<Ann> /msg {look}") for look in looks]
        said += [table.say(START), *(table.say(f"<Ann> /msg {look}") for look in looks)]
        said.append(table.say("<Mara> !goal lose Nobody out"))
        return [*said, visit(table).words()]

    seen = all_that_is_seen(ambush(cast, "round 3"))
    assert seen == all_that_is_seen()
    assert not any(word in " ".join(seen) for word in ("Done.", REWARDS[game][0]))


def test_the_fight_is_not_won_while_foes_are_to_come(briefed, cast):
    table = briefed(foes(cast), ambush(cast, "round 4"))
    table.say(START)
    said = table.say(f"<Mara> !remove {cast.foe}")
    assert "Round 2. No foe is in sight. Round 3. No foe is in sight." in said
    assert (table.fight.round, table.fight.over) == (4, False)
    assert table.say(f"<Mara> !remove {cast.ward}").endswith(
        f"No foe is left. Won-lost: {cast.hero} 1-0. {cast.hero} wins."
    )


@pytest.mark.parametrize("when", ["gm", "any player hurt"])
def test_a_force_that_nothing_could_now_bring_comes_at_once(briefed, cast, when):
    table = briefed(foes(cast), ambush(cast, when))
    table.say(START)
    assert f"Joining the fight: {cast.ward}" in table.say(f"<Mara> !remove {cast.foe}")


@pytest.mark.parametrize("game", ["mechastellar", "pilz", "srw"])
def test_players_cross_an_empty_field_into_an_ambush(briefed, game, cast):
    halfway = "Middle" if game == "pilz" else "H1-N11"
    trap = ambush(cast, f"any player reaches {halfway}")
    table = briefed(trap, win=[f"any player reaches {cast.far}"])
    table.say(*["<Ann> !tune none"] * (game == "pilz"))  # Or it would pass the middle in one move.
    assert cast.ward not in table.say(START)
    for line in ("attack", "close", "odds", "look", "status", "lock", "scan", "open"):
        table.say(f"<Ann> !{line}")
    assert "No foe is in sight" in table.refused("<Ann> !attack")
    table.say("<Ann> !auto on", "<Mara> !playout")
    assert "A wreck stirs" in log_of(table)


def test_the_gm_sends_in_a_force(briefed, cast):
    table = briefed(foes(cast), ambush(cast, "gm"), foes(cast, when="round 9"))
    table.say(START)
    assert "Only the GM" in table.refused("<Ann> !mission send")
    assert f"Joining the fight: {cast.ward}" in table.say("<Mara> /msg mission send")
    assert table.refused("<Mara> !mission send").startswith("-> Mara: No force waits")
    assert f"{cast.foe} 3/4" in table.say(f"<Mara> !mission send {cast.foe}")


def test_out_waits_for_copies_that_are_still_to_come(briefed, cast):
    table = briefed(foes(cast), foes(cast, when=f"{cast.foe} out"), ambush(cast, "start"), win=[f"{cast.foe} out"])  # fmt: skip
    table.say(START)
    assert f"{cast.foe} 3/4" in table.say(f"<Mara> !remove {cast.foe}")
    assert "The goal is met" in table.say(f"<Mara> !remove {cast.foe}")


def test_one_who_takes_an_ambushers_sheet_does_not_get_the_ambusher(briefed, cast):
    table = briefed(foes(cast), ambush(cast, "round 2"))
    table.say(START, f"<Bo> !play {cast.ward}")
    pass_round(table)
    assert table.state.player_of(table.unit(f"{cast.ward} 2")) is None


def test_a_goal_means_the_missions_unit_and_not_a_player_with_its_sheet(briefed, cast):
    table = briefed(foes(cast), {"side": "foes", "units": cast.ward}, win=[f"{cast.ward} out"])
    table.say(f"<Bo> !play {cast.ward}", START)
    assert "wins" not in table.say("<Bo> !yield")
    assert "The goal is met" in table.say(f"<Mara> !remove {cast.ward} 2")


def test_a_win_rewards_each_player_and_leads_on(briefed, game, cast):
    reward, field, value = REWARDS[game]
    table = briefed(foes(cast))
    sequel = mission(game, foes(cast)).replace("Cold Harbour", "Warm Bay")
    table.load_text(sequel)
    table.load_text(mission(game, foes(cast), reward=f"{reward}, from the tug", won="Safe.", next="warm"))  # fmt: skip
    table.say(START)
    said = table.say(f"<Mara> !end {cast.hero} wins")
    assert "[Scene] “Safe.” Reward for" in said
    assert said.index("“from the tug”.") < said.index("Next is Warm Bay")
    assert said.endswith(f"{cast.hero} wins.")
    assert table.sheet(cast.hero)[field] == value
    assert "Cold Harbour (won) and Warm Bay (next)" in table.say("<Ann> !missions")
    assert table.say("<Mara> !mission start").startswith("Mission: Warm Bay.")
    table.say("<Mara> !undo", "<Mara> !undo")
    assert (table.sheet(cast.hero).get(field) != value, table.state.campaign.missions_won) == (True, [])  # fmt: skip


def test_a_reward_mends_nothing_and_a_missions_units_keep_no_damage(briefed, game, cast):
    table = briefed(foes(cast), ambush(cast, "start"), reward=REWARDS[game][0])
    wound = cast.wound.replace("Lantern", cast.hero)
    table.say(START, f"<Mara> !set {cast.hero} {wound}; set {cast.ward} {cast.wound}")
    table.say(f"<Mara> !end {cast.hero} wins")
    assert list(table.state.campaign.wear) == [cast.hero.lower()]
    assert f"Still damaged, until a !repair: {cast.hero}." in table.say(START)


def test_a_loss_branches_and_a_draw_leads_nowhere(briefed, game, cast):
    table = briefed(foes(cast))
    table.load_text(mission(game, foes(cast)).replace("Cold Harbour", "The Brig"))
    table.load_text(mission(game, foes(cast), lost="Sunk.", next_if_lost="The Brig", reward=REWARDS[game][0]))  # fmt: skip
    assert table.say(START, "<Mara> !end").endswith("Mara calls a halt. The fight is a draw.")
    said = table.say(START, "<Ann> !yield")
    assert "“Sunk.” Next is The Brig" in said
    assert "Reward" not in said
    assert said.endswith(f"The side of {cast.foe} 1/2 wins.")


def test_a_loss_before_any_foe_is_seen_still_names_a_winner(briefed, cast):
    table = briefed(ambush(cast, "round 5", units=cast.foe), lose=["any player hurt"])
    table.say(f"<Bo> !play {cast.ward}", f"<Mara> !fight {cast.ward} vs {cast.hero}")
    table.say(f"<Mara> !set {cast.ward} {cast.wound}", "<Mara> !end")
    assert f"{cast.foe} wins." in table.say(START)


@pytest.mark.parametrize("game", ["mjmecha"])
def test_an_amended_win_is_rewarded_once(briefed, cast):
    table = briefed({"side": "foes", "units": "Grunt"}, reward="10 mbp")
    table.say("<Ann> !auto on", START)
    assert "Nothing comes out differently" in table.say("<Mara> !amend 1: mod Wren clear")
    assert table.sheet("Wren")["mbp"] == 140


def test_a_mission_survives_a_restart_and_the_removal_of_its_sheets(briefed, cast):
    table = briefed(foes(cast), ambush(cast, "round 2"))
    table.say(START)
    table.store._db.execute_sql("DELETE FROM thing")
    table.restart()
    assert "Joining the fight" in pass_round(table)
    assert table.say(f"<Mara> !end {cast.hero} wins").endswith(f"{cast.hero} wins.")


def test_a_mission_needs_a_party_that_can_fly_it(sampled, game, cast):
    table = sampled(game)
    assert "No mission is stored" in table.refused("<Mara> !mission start")
    table.load_text(mission(game, foes(cast), lose=[f"{cast.ward} out"]))
    assert "Nobody has a seat" in table.refused(START)
    table.say(f"<Ann> !play {cast.hero}")
    assert f"needs {cast.ward} in the party" in table.refused(START)
    table.load_text(mission(game, foes(cast, units=f"39 {cast.foe}")))
    table.say(f"<Bo> !play {cast.ward}")
    assert "no room for so large a party" in table.refused(START)


@pytest.mark.parametrize(
    ("force", "fields", "told"),
    [
        ({"units": "Nobody"}, {}, 'force 2, units: There is no .* "Nobody"'),
        ({"units": "0 {foe}"}, {}, "force 2, units: The limits for the number of copies"),
        ({"units": ""}, {}, "force 2, units: It is missing"),
        ({"side": ""}, {}, "force 2, side: It is missing"),
        ({"at": "Mars"}, {}, 'force 2, at: .*"[Mm]ars"'),
        ({"units": "{foe} at Mars"}, {}, 'force 2, units: .*"[Mm]ars"'),
        ({"when": "soon"}, {}, 'force 2, when: "soon" is no condition'),
        ({"when": "Nobody out"}, {}, "force 2, when: There is no unit"),
        ({"when": "round 0"}, {}, "force 2, when: The limits for the round"),
        ({"scales": "maybe"}, {}, "force 2, scales: There is no value"),
        ({"wen": "start"}, {}, 'force 2: There is no field "wen". Did you mean when'),
        ({"units": "38 {foe}"}, {}, "force: They leave no room for a player"),
        ({}, {"at": "Mars"}, 'at: There is no .* "[Mm]ars"'),
        ({}, {"win": ["any player reaches Mars"]}, 'win: .*"mars"'),
        ({}, {"lose": ["hold"]}, 'lose: "hold" is no condition'),
        ({}, {"win": ["gm"] * 7}, "win: It has 7 entries, and the limit is 6"),
        ({}, {"reward": "3 cakes"}, 'reward: There is no award "cakes"'),
        ({}, {"reward": "lots"}, "reward: Give a number, and then"),
        ({}, {"next": "7 Seas"}, "next: A name starts with a letter"),
        ({}, {"briefing": "x" * 801}, "briefing: Text has at most 800"),
    ],
)
def test_a_bad_mission_names_the_file_the_force_and_the_field(
    sampled, game, cast, force, fields, told
):
    second = foes(cast) | {key: value.format(foe=cast.foe) for key, value in force.items()}
    with pytest.raises(BadSheets, match=rf'more\.toml: mission "Cold Harbour": {told}'):
        sampled(game).load_text(mission(game, foes(cast), second, **fields))


def test_a_mission_needs_foes(sampled):
    with pytest.raises(BadSheets, match="force: A mission needs a force of foes"):
        sampled().load_text(mission("mjmecha", {"side": "allies", "units": "Grunt"}))


def test_every_game_has_the_kind():
    assert all(game.kinds[-1].name == "mission" for game in GAMES.values())
