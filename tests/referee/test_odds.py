"""`!odds` for each game's rolls and orders."""

import re

import pytest

from ircbot.engine import Play
from ircbot.engine.kernel import agenda
from ircbot.engine.kernel.dice import RandomDice
from ircbot.table.fights.live import LiveFight
from ircbot_plugins.mjmecha.rules import events as mjmecha
from ircbot_plugins.pilz.rules import attacks as pilz
from ircbot_plugins.pilz.rules.state import beats
from tests.missions.arena import CASTS, close_quarters
from tests.pilz.arena import pool
from tests.support.table import GAMES


@pytest.mark.parametrize(
    ("game", "typed", "answer"),
    [
        ("", "12 vs 10", "higher 61.6%, tied 6.3%, lower 32.1%"),
        ("", "damage 6 vs 4", "No Effect 10.0%, Minor 30.0%, Major 30.0%, Severe 30.0%."),
        ("", "evade 7 vs 2 acc -1 shots 2", "70.0% to evade a shot"),
        ("mjmecha", "damage 14 vs 4", "Severe 20.0%, Critical 70.0%, Destruction 10.0%."),
        ("mjmecha", "viral 9 vs 7", "No effect 20.0%, Interference 30.0%, Shutdown 20.0%"),
        ("mjmecha", "check 5 >= 12", "12 or more 39.4%; critical failure 3.8%"),
        ("mechastellar", "evade 7 vs 2 shots 5", "92.2% at least one hit, 2.0 on average"),
        ("mechastellar", "30 vs 0", "10.0% to evade"),
        ("mechastellar", "clash 6@6 vs 3@6", "hit 96.3%, swords lock 3.1%, overpowered 0.7%"),
        ("pilz", "check 3", "83.3% to pass, with 7.0 on average"),
        ("pilz", "check 3 >= 8", "36.7% to reach 8"),
        ("mjmecha", "check 5 > 11 to jump", "12 or more 39.4%"),
        ("mjmecha", "check 5 <= 12", "give the total to reach"),
        ("", "2d6+3 >= 10 to hit vs the ogre", "58.3%"),
        ("pilz", "0 vs 2", "higher 12.6%, tied 12.1%"),
        ("srw", "8 vs 14", "75.0% to hit"),
        ("srw", "99 vs 14", "95.0% to hit"),
        ("srw", "damage 725 vs 600 terrain A", "deal 546"),
    ],
)
def test_rolls_that_need_no_sheet(table, game, typed, answer):
    table.say(f"<Mara> !game {game}")
    assert answer in table.refused(f"<Ann> !odds {typed}")


def test_a_switch_changes_the_odds(table):
    table.say("<Mara> !game mjmecha; rules damage_die open-ended")
    assert "Destruction" in table.say("<Ann> !odds damage 6 vs 4")


def test_an_attack_is_weighed_with_todays_damage_and_modifiers(duel):
    # 8 + 3 + 1 - 2 against 7 + 5, and then 7 + 3 against 5 + 5 + 2.
    said = duel.refused("<Ann> !odds attack rifle aim 1")
    assert "32.1% to hit, 32.1% to place. Major or worse on the core 40.0%, right arm 60.0%" in said
    duel.say("<Mara> !mod Kestrel +2; set Brigand core armour 3; set Brigand legs musculature 2")
    said = duel.refused("<Ann> !odds a rifle aim 1")
    assert "67.9% to hit, 54.2% to place. Major or worse on the core 80.0% (Critical 20.0%)" in said


def test_orders_after_a_semicolon_belong_to_the_question(duel):
    said = duel.refused("<Ann> !odds close; attack sword")
    assert "to close to Short if Brigand resists. Kestrel's sword on Brigand, once at Melee" in said
    assert "Round 1" in duel.refused("<Ann> !odds attack rifle; status")


def test_odds_can_be_asked_after_an_order_that_stands_and_in_mid_attack(asked):
    assert "to hit" in asked.refused("<Bo> !odds attack cannon")
    assert "Kestrel's rifle" in asked.refused("<Mara> !as Kestrel odds attack rifle")
    assert "no unit in this fight" in asked.refused("<Cy> !odds attack")


def test_a_foes_private_order_changes_no_odds(duel):
    before = duel.say("<Ann> !odds close; attack rifle")
    duel.say("<Bo> /msg !close; attack cannon")
    assert duel.say("<Ann> !odds close; attack rifle") == before


def test_alone_it_compares_the_best_few_attacks_in_one_line(sampled):
    table = sampled()
    table.say("<Ann> !play Swift", "<Mara> !fight Swift vs 9 Picket at medium")
    (line,) = table.lines("<Ann> !odds")
    choices = re.findall(r"Pickets? [-\d/]+ ((?:rifle|missile rack)[^:]*: [\d.]+% to hit)", line)
    assert len(set(choices)) == len(choices) >= 3


def test_like_foes_share_a_suggestion_and_what_is_in_reach_comes_first(sampled):
    table = sampled()
    table.say("<Ann> !play Wren", "<Mara> !fight Wren vs 3 Grunt at short")
    (line,) = table.lines("<Ann> !odds")
    assert line.startswith("Grunts 1-3 ")
    assert "Grunt 1" not in line
    assert "(at " not in line.partition(":")[0]


def test_an_illegal_order_gets_the_refusal_that_it_would_get(duel):
    assert duel.refused("<Ann> !odds attack rifle aim 9") == duel.refused(
        "<Ann> !attack rifle aim 9"
    )


class Nobody:
    def answer(self, play, question):
        return False

    def attended(self, fight):
        return True


def hit_in(game, events):
    for event in events:
        if isinstance(event, mjmecha.Attacked):
            return event.hit
        if isinstance(event, pilz.Fired):
            return beats(*(roll.total for roll in event.rolls[0][1][0]))
        if game == "srw" and hasattr(event, "result"):
            return event.result != "misses"
        if game == "mechastellar" and hasattr(event, "threats"):
            return event.threats > event.stopped
    raise AssertionError(events)


@pytest.mark.parametrize(
    ("game", "own", "scene", "order"),
    [
        ("mjmecha", "Swift", "fight Swift vs Wren at short; as Wren pass", "attack rifle aim 2"),
        ("mechastellar", "Anvil", "fight Anvil vs Shrike at 6", "attack bazooka"),
        ("mechastellar", "Anvil", "fight Anvil vs Shrike at 1", "attack ram"),
        ("pilz", "Lantern", "map Pit; fight Lantern vs Adder", "attack beam"),
        ("srw", "Tern", "fight Tern vs Dart at 6", "attack pistol"),
    ],
)
def test_the_odds_to_hit_are_what_the_real_attack_gets(
    sampled, monkeypatch, game, own, scene, order
):
    table = sampled(game)
    foe = re.search(r"vs (\w+)", scene)[1]
    table.say(f"<Ann> !play {own}", f"<Mara> !auto {foe} off; {scene}")
    table.say(f"<Mara> !mod {own} -1 attack")
    out_of_turn = table.refused(f"<Ann> !odds {order}")
    if table.fight.units[table.question.unit].name == foe:
        table.say(f"<Mara> !as {foe} pass")
    assert table.refused(f"<Ann> !odds {order}") == out_of_turn
    with monkeypatch.context() as patch:
        patch.setattr(LiveFight, "play_on", lambda live: live.stored.write(live.game, live.state))
        table.say(f"<Ann> !{order}")
    stored, dice, hits = table.state.fight, RandomDice(1), 0
    for _ in range(1000):
        agenda.advance(GAMES[game], play := Play(stored.open(GAMES[game]), dice), Nobody())
        hits += hit_in(game, play.events)
    assert hits / 10 == pytest.approx(float(re.search(r"([\d.]+)% to hit", out_of_turn)[1]), abs=4)


def test_on_a_grid_the_odds_are_from_where_the_move_would_end(sampled):
    table = sampled("mechastellar")
    table.say("<Ann> !play Lark", "<Mara> !auto Levy off; fight Lark vs Levy at 12")
    assert "can attack nobody" in table.refused("<Ann> !odds")
    table.say("<Mara> !set Levy hp 800")
    assert "to destroy" in table.refused("<Ann> !odds move toward; attack")


def test_pilz_weighs_free_actions_and_what_a_hit_would_do(sampled):
    table = sampled("pilz")
    table.say("<Ann> !play Lantern; tune efficiency +2, weight -2")
    table.say("<Mara> !auto Adder off; set Adder reaction 0; map Pit; fight Lantern vs Adder")
    table.say("<Mara> !set Adder torso armour 0; set Adder torso slots 80; set Lantern energy 20")
    said = table.refused("<Ann> !odds shield solid; charge; attack beam")
    assert "to tune the shield. beam on Adder" in said
    assert "for 85, which gets through armour 100.0%" in said
    assert f"wrecks {10 * table.unit('Adder').locations[1].slots}.0%" in said


def test_srw_weighs_seishin(sampled):
    table = sampled("srw")
    table.say("<Ann> !play Tern", "<Mara> !auto Dart off; fight Tern vs Dart at 6")
    assert "100.0% to hit" in table.refused("<Ann> !odds cast bullseye; attack pistol")


def test_out_of_turn_the_odds_are_those_of_the_next_turn(sampled):
    table = sampled("srw", seed=5)
    table.say("<Ann> !play Tern", "<Bo> !play Dart", "<Mara> !fight Tern vs Dart at 4")
    plain = table.refused("<Ann> !odds attack pistol")
    table.say("<Ann> !cast focus")
    assert table.refused("<Ann> !odds attack pistol") != plain
    table.say("<Ann> !pass")
    assert table.refused("<Ann> !odds attack pistol") == plain


def test_pilz_counts_melee_pressure_to_come_and_owns_up_to_blind_fire(sampled):
    table = sampled("pilz", seed=2)
    table.say(
        "<Bo> !play Adder; tune none; refit piloting 1", "<Ann> !play Lantern", "<Cy> !play Quiver"
    )
    initiative = [*pool(0), *pool(10), *pool(1)]
    table.say("<Mara> !map Pit; fight Lantern vs Adder, Quiver", dice=initiative)
    assert "59.0% to hit" in table.refused("<Ann> !odds attack Adder beam")
    table.say("<Bo> !attack fangs", dice=[*pool(0), *pool(10)])
    assert "41.0% to hit" in table.refused("<Ann> !odds attack Adder beam")
    assert "fired blind: 50.0% to find Lantern" in table.refused("<Cy> !odds")


def test_a_modifier_for_one_roll_counts_once(duel):
    plain = duel.refused("<Ann> !odds close; attack rifle").partition("resists.")
    duel.say("<Mara> !mod Kestrel +5")
    boosted = duel.refused("<Ann> !odds close; attack rifle").partition("resists.")
    assert (boosted[0] == plain[0], boosted[2] == plain[2]) == (False, True)


def test_a_modifier_for_one_roll_goes_on_a_volleys_first_shot(sampled):
    table = sampled("pilz")
    table.say("<Bo> !play Adder", "<Ann> !play Lantern")
    table.say("<Mara> !map Pit; fight Lantern vs Adder; mod Adder +3 attack")
    said = table.refused("<Bo> !odds attack spitter")
    assert "75.3% to hit with the first of 4 and then 24.7%, for 6, and one hit alone" in said


def test_the_best_attack_comes_first(sampled):
    table = sampled("pilz")
    table.say("<Ann> !play Adder", "<Mara> !auto Warden off; map Pit; fight Adder vs 3 Warden")
    table.say("<Mara> !set Warden 3 torso armour 0; set Warden 3 torso slots 1")
    assert table.refused("<Ann> !odds").split(":")[0].endswith(" on Warden 3")


@pytest.mark.parametrize("game", CASTS)
@pytest.mark.parametrize("role", ["foe", "ward"])
def test_the_foe_that_a_goal_names_comes_first(sampled, game, role):
    table, cast = sampled(game), CASTS[game]
    at, wanted = close_quarters(table, game), getattr(cast, role)
    table.say(f"<Ann> !play {cast.hero}", f"<Mara> !auto {cast.foe} off; auto {cast.ward} off")
    table.say(f"<Mara> !fight {cast.hero} vs {cast.foe}, {cast.ward} at {at}")
    table.say(f"<Mara> !goal win {wanted} out")
    assert re.findall(f"{cast.foe}|{cast.ward}", table.refused("<Ann> !odds"))[0] == wanted


def test_an_attack_that_flash_would_stop_comes_last(sampled):
    table = sampled("srw")
    table.say("<Ann> !play Tern", "<Mara> !auto Dart off; auto Colossus off")
    table.say("<Mara> !fight Tern vs Dart, Colossus at 3", dice=(1, 1, 20))
    assert "on Colossus" in table.refused("<Ann> !odds").split("to hit")[0]
    table.say("<Mara> !as Colossus: cast flash")
    assert "on Dart" in table.refused("<Ann> !odds").split("to hit")[0]


def test_a_secret_target_does_not_become_the_default_in_a_public_answer(sampled):
    answers = set()
    for target in ("Wren", "Drover"):
        table = sampled(seed=5)
        table.say("<Ann> !play Swift", "<Bo> !play Wren", "<Cy> !play Drover")
        table.say(
            "<Mara> !fight Swift vs Wren, Drover at short", f"<Ann> /msg attack {target} rifle"
        )
        answers.add(table.say("<Mara> !as Swift odds attack rifle"))
    assert len(answers) == 1


def test_a_line_of_odds_never_gives_a_real_order(duel):
    assert "together" in duel.refused("<Ann> !odds close; status; attack rifle")
