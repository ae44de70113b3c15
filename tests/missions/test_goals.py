"""Goals that a GM sets on any fight, in all four games."""

import pytest

from ircbot.web.report import render_report
from tests.missions.arena import log_of, pass_round
from tests.support.table import GAMES
from tests.web.conftest import visit  # noqa: F401


@pytest.fixture
def fight(sampled, game, cast):
    """Ann's hero and a ward against two foes. The GM runs all but the hero, so nobody shoots."""
    table = sampled(game)

    def start(*goals):
        table.say(
            f"<Ann> !play {cast.hero}",
            f"<Mara> !auto {cast.ward} off; auto {cast.foe} off",
            f"<Mara> !fight {cast.hero}, {cast.ward} vs 2 {cast.foe}"
            + "".join(f"; goal {goal}" for goal in goals),
        )
        return table

    return start


def test_a_round_goal_is_met_as_that_round_is_about_to_begin(fight, cast):
    table = fight("win round 3")
    assert "To win: the end of round 2 (in 2 rounds) or every foe out." in table.say(
        "<Ann> !status"
    )
    pass_round(table)
    said = pass_round(table)
    assert said.endswith(
        f"The goal is met: the end of round 2. Won-lost: {cast.hero} 1-0. The side of {cast.hero} and {cast.ward} wins."
    )
    assert table.fight.round == 2


def test_out_takes_every_copy_or_as_many_as_it_says(fight, cast):
    table = fight(f"lose {cast.foe} out")
    table.say(f"<Mara> !add 1 {cast.hero}; remove {cast.foe} 1")
    assert f"{cast.foe} out (1 of 2)" in table.say("<Ann> !goals")
    assert "The players have lost" in table.say(f"<Mara> !remove {cast.foe} 2")
    table.say("<Mara> !undo")
    assert "The goal is met" in table.say(f"<Mara> !goal win 1 {cast.foe}s out")


def test_a_loss_is_checked_before_a_win(fight, cast):
    table = fight(f"win {cast.foe} out", f"lose {cast.ward} out")
    said = table.say(f"<Mara> !remove {cast.foe}, {cast.ward}")
    assert said.endswith(
        f"lost: {cast.ward} out. Won-lost: {cast.hero} 0-1. The side of {cast.foe} 1/2 wins."
    )


def test_losing_every_player_loses_though_an_ally_stands(fight, cast):
    said = fight("win round 9").say("<Ann> !yield")
    assert said.endswith(
        f"No player is left. Won-lost: {cast.hero} 0-1. The side of {cast.foe} 1/2 wins."
    )


def test_hurt_is_about_half(fight, cast):
    table = fight(f"lose {cast.ward} hurt")
    assert f"{cast.ward} hurt (now unhurt)" in table.say("<Ann> !goal")
    assert "The players have lost" in table.say(f"<Mara> !set {cast.ward} {cast.wound}")


@pytest.mark.parametrize("who", ["any player reaches", "all players reach", "{} reaches"])
def test_a_place_is_reached(fight, cast, who):
    table, spot = fight(f"win {who.format(cast.hero)} {cast.far}"), cast.far.split("-")[0]
    assert "wins" not in table.say(f"<Mara> !set {cast.ward} {cast.place_figure} {spot}")
    spot = cast.far.split("-")[-1]
    assert "The goal is met" in table.say(f"<Mara> !set {cast.hero} {cast.place_figure} {spot}")


def test_a_hold_starts_again_when_a_foe_comes(fight, cast, game):
    place = "A1-B1" if cast.here == "A1" else cast.here
    table = fight(f"win hold {place} for 2 rounds")
    table.say(f"<Mara> !set {cast.hero} {cast.place_figure} {cast.here}")
    assert f"The players hold {place}: 1 of 2 rounds." in pass_round(table)
    near = {"mjmecha": "short", "pilz": "West"}.get(game, "B1")
    table.say(f"<Mara> !set {cast.foe} 1 {cast.place_figure} {near}")
    assert "lose their hold" in pass_round(table)
    table.say(f"<Mara> !remove {cast.foe} 1")
    pass_round(table)
    assert "The goal is met" in pass_round(table)


def test_a_convoy_on_autopilot_heads_for_its_exit_and_its_escape_is_no_loss(fight, cast):
    table = fight(f"win {cast.ward} escapes", f"lose {cast.ward} out")
    table.say(f"<Mara> !auto {cast.ward} on; mod {cast.foe} -20 lasting")
    while not table.fight.over and table.fight.round < 15:
        pass_round(table)
    assert f"{cast.ward} escapes. The goal is met: {cast.ward} escapes." in log_of(table)


@pytest.mark.parametrize("target", ["hero", "ward"])
def test_raiders_on_autopilot_go_for_the_unit_whose_loss_would_end_it(fight, cast, target):
    table = fight(f"lose {getattr(cast, target)} out")
    table.say(f"<Mara> !auto {cast.foe} on")
    while not table.fight.last_action_number:
        pass_round(table)
    entries = (entry for one in table.store.history("#mecha", 1) for entry in one.entries)
    first = next(entry for entry in entries if "#1 " in entry.text)
    assert table.unit(getattr(cast, target)).id in first.units


@pytest.mark.parametrize("game", ["mechastellar", "pilz", "srw"])
def test_defenders_on_autopilot_go_to_their_place_and_stay(fight, game, cast):
    place = "Middle" if game == "pilz" else "A1-B2"
    table = fight(f"win hold {place} for 3 rounds")
    table.say(f"<Mara> !auto {cast.hero} on")
    while not table.fight.over and table.fight.round < 8:
        pass_round(table)
    assert "The goal is met" in log_of(table)


def test_a_guard_takes_one_attack_a_round(fight, game, cast):
    table = fight()
    assert table.say(f"<Ann> !guard {cast.ward}").startswith(f"{cast.hero} guards {cast.ward}.")
    if game == "pilz":
        table.say(f"<Mara> !set {cast.foe} zone West")
    elif game != "mjmecha":
        spots = {cast.hero: "A1", cast.ward: "C1", f"{cast.foe} 1": "E1", f"{cast.foe} 2": "C3"}
        table.say("<Mara> !" + "; ".join(f"set {who} square {at}" for who, at in spots.items()))
    table.say(f"<Mara> !goal lose {cast.ward} out; auto {cast.foe} on; mod {cast.foe} -20 lasting")
    pass_round(table)
    told = log_of(table).partition("Round 2")[0]
    assert told.count(f"{cast.hero} steps in for {cast.ward}.") == 1
    assert any(roll.who == cast.hero and roll.action == 1 for one in table.store.history("#mecha", 1) for roll in one.rolls)  # fmt: skip


@pytest.mark.parametrize("game", ["mechastellar"])
def test_a_guard_who_is_too_far_off_takes_nothing(fight, cast):
    table = fight("lose Anvil out")
    table.say("<Ann> !guard anvil", "<Mara> !set Lark square A1; set Anvil square D1")
    table.say("<Mara> !set Heron 1 square F1; auto Heron on")
    assert "steps in" not in pass_round(table)


def test_a_guard_is_for_an_ally(fight, cast):
    table = fight()
    assert "There is no ally" in table.refused(f"<Ann> !guard {cast.foe} 1")
    assert "There is no ally" in table.refused(f"<Ann> !guard {cast.hero}")
    assert "no unit in this fight" in table.refused(f"<Cy> !guard {cast.ward}")


def test_the_gm_names_the_winner(fight, cast):
    table = fight()
    assert "Only the GM" in table.refused(f"<Ann> !end {cast.hero} wins")
    assert "It needs wins" in table.refused(f"<Mara> !end {cast.hero}")
    said = table.say(f"<Mara> !end {cast.foe} wins: the tug is gone")
    assert (
        said
        == f"Mara calls the result: “the tug is gone” Won-lost: {cast.hero} 0-1. The side of {cast.foe} 1/2 wins."
    )


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("<Ann> !goal win round 2", "Only the GM"),
        ("<Mara> !goal round 2", "win|lose CONDITION"),
        ("<Mara> !goal win soon", '"soon" is no condition. Write start, round N'),
        ("<Mara> !goal win round 51", "The limits for the round are 1 and 50"),
        ("<Mara> !goal win Nobody out", 'There is no unit "nobody"'),
        ("<Mara> !goal win any player reaches Mars", '"mars"'),
        ("<Mara> !goal win 2 any player out", "takes no number"),
        ("<Mara> !goal win round 9", "a goal already"),
    ],
)
def test_a_bad_goal_is_refused(fight, line, told):
    assert told in fight("win round 9").refused(line)


def test_goals_are_cleared(fight):
    table = fight("win round 2")
    table.say("<Mara> !goal clear")
    pass_round(table)
    assert (table.fight.over, table.fight.mission_state) == (False, None)


def test_an_amendment_replays_the_goals(sampled, game, cast):
    table = sampled(game)
    table.say(f"<Mara> !fight {cast.hero} vs {cast.foe}; auto {cast.hero} off; prefer auto")
    table.say(f"<Mara> !goal win round 6; goal lose {cast.hero} hurt; auto {cast.hero} on")
    assert "Nothing comes out differently" in table.say(f"<Mara> !amend 1: mod {cast.hero} clear")


def test_the_board_and_the_report_show_the_goals(fight, visit, game, cast):  # noqa: F811
    visitor = visit(table := fight(f"win {cast.ward} reaches {cast.far}", "lose round 2"))
    assert f"To win: {cast.ward} reaches {cast.far} (" in visitor.words()
    assert ('class="goal win"' in visitor.page()) == (game != "mjmecha")
    assert "The players have lost: time is up." in pass_round(table)
    report = render_report(table.store, GAMES, table.store.history("#mecha", 1))
    assert "Lost on:</b> the end of round 1" in report
