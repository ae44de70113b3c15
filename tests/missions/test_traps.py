"""No slip, and no line that the bot itself suggests, costs a turn or a mission."""

import msgspec
import pytest

from ircbot.table.contents.state import decode_table
from tests.missions.arena import GUNS, close_quarters, wait_for


@pytest.fixture
def pair(sampled, game, cast):
    """Ann's ward is asked for orders, beside Mara's hero and against two copies that she runs."""
    table = sampled(game)
    place = close_quarters(table, game)
    table.say(
        f"<Ann> !join {cast.ward}; prefer auto",
        f"<Mara> !auto {cast.foe} off; auto {cast.hero} off",
    )
    table.say(f"<Mara> !fight {cast.ward}, {cast.hero} vs 2 {cast.foe} at {place}")
    wait_for(table, cast.ward)
    return table


def test_the_autopilot_has_a_players_unit_for_one_fight(briefed, cast):
    table = briefed({"side": "foes", "units": cast.foe})
    table.say("<Ann> !auto on", "<Mara> !mission start")
    assert table.state.player_of(table.unit(cast.hero)) is None
    table.say("<Mara> !end; repair all", "<Mara> !mission start")
    assert table.state.player_of(table.unit(cast.hero))


def test_an_autopilot_that_an_earlier_release_left_on_is_off():
    campaign = {"seats": {"wren": {"person": "ann", "autopilot": True}}}
    fight = {"number": 1, "running": False, "machines": [], "body": {"units": [{"name": "Wren"}]}}
    stored = msgspec.json.encode([2, {"game": "g", "campaigns": {"g": campaign}, "fight": fight}])
    assert decode_table(stored).campaign.seat("Wren").autopilot is None


def test_the_line_that_the_bot_suggests_works_after_a_clean_win(briefed, cast):
    table = briefed({"side": "foes", "units": cast.foe})
    table.say("<Mara> !rules repairs paid", "<Mara> !repair all; mission start")
    assert table.state.fighting


def test_guarding_one_who_is_guarded_already_does_not_drop_the_attack(pair, game, cast):
    pair.say(f"<Ann> !guard {cast.hero}")
    pair.say(f"<Ann> !guard {cast.hero}; attack {cast.foe} 1 {GUNS[game]}")
    assert pair.unit(cast.ward).last_target in (2, f"{cast.foe} 1")


def test_a_refused_first_part_says_that_the_rest_was_not_done(pair):
    assert "None of that line" in pair.refused("<Ann> !guard Nobodaddy; pass")


@pytest.mark.parametrize("name", ["{foe}", "2", "{foe} 2"])
@pytest.mark.parametrize("order", ["close {}; pass", "attack {} {gun}", "spot {}"])
def test_a_foe_can_be_called_by_its_kind_or_its_number_alone(pair, game, cast, order, name):
    before = pair.store.state("#mecha")[0]
    said = pair.say("<Ann> !" + order.format(name.format(foe=cast.foe.lower()), gun=GUNS[game]))
    assert pair.store.state("#mecha")[0] > before, said
    if "attack" in order and "2" in name:
        assert pair.unit(cast.ward).last_target in (3, f"{cast.foe} 2")


@pytest.mark.parametrize("confirmation", ["!attack", "!hold; attack"])
def test_an_attack_that_nothing_reaches_is_queried_before_it_spends_the_turn(sampled, confirmation):
    table = sampled()
    table.say("<Ann> !join Wren", "<Mara> !fight Wren vs Grunt at long")
    assert "!attack" in table.refused("<Ann> !shoot him")
    assert "!close" in table.refused("<Ann> !attack")
    table.say(f"<Ann> {confirmation}")
    assert table.fight.round == 2 or table.question.options


def test_an_attack_that_could_mean_two_foes_asks_which_at_once(pair, game):
    for _ in range(2):
        assert "Which foe" in pair.refused(f"<Ann> !attack {GUNS[game]}")


def test_fallbacks_end_in_a_pass_when_both_arms_are_gone(sampled):
    table = sampled()
    table.say("<Ann> !join Halcyon; prefer auto", "<Mara> !fight Halcyon vs Grunt at short")
    table.say("<Mara> !set Halcyon right arm structure 0; set Halcyon left arm structure 0")
    assert "Halcyon's ram" not in table.say("<Ann> !attack sniper else shotgun else pass")
    assert table.fight.round == 2


def test_the_bare_name_of_an_option_answers_a_menu_for_the_one_who_is_asked(asked):
    assert asked.say("<Bo> core", "<Ann> right", "<Ann> the core, I think") == ""
    asked.restart()
    assert "core" in asked.say("<Ann> Core.", dice=[1, 7, 4])


@pytest.mark.parametrize(
    ("line", "cause"),
    [("mission start Cold Harbour brutal", "no difficulty"), ("simulate {hero} vs", "each side")],
)
def test_a_slip_is_not_taken_for_a_missions_name(briefed, cast, line, cause):
    table = briefed({"side": "foes", "units": cast.foe})
    assert cause in table.refused(f"<Mara> !{line.format(hero=cast.hero)}")


def test_a_scan_offers_only_those_who_have_secrets(pair, cast):
    assert "No foe" in pair.refused("<Ann> !scan")
    pair.say(f"<Mara> !hide {cast.foe}")
    assert cast.hero not in pair.refused("<Ann> !scan")


def test_repair_alone_is_for_a_players_own_machine(briefed, cast):
    table = briefed({"side": "foes", "units": cast.foe})
    table.say(
        f"<Mara> !rules repairs paid; stash +20; set {cast.ward} {cast.wound}",
        f"<Bo> !join {cast.ward}",
    )
    assert table.state.campaign.wear
    table.say("<Bo> !repair")
    assert not table.state.campaign.wear
