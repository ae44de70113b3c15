"""A tap copies an order that works, and the board says whose turn it is."""

import html
import random
import re

import pytest

from tests.missions.arena import CASTS, close_quarters, mission
from tests.story.test_secrets import UNUSED, villain

YARD = "<Mara> !map Yard: 14x7, wall G1-G3 G6-G7, cover E4"
PLACES = {"mjmecha": "medium", "mechastellar": "Yard", "pilz": "Quarry", "srw": "Yard"}


def taps(page):
    """Each note, with its orders."""
    found = re.findall(r'data-note="([^"]*)" data-orders="([^"]*)"', page)
    return {html.unescape(note): html.unescape(orders).splitlines() for note, orders in found}


def every_order(page):
    found = re.findall(r'data-orders="([^"]*)"', page)
    return sorted({order for orders in found for order in html.unescape(orders).splitlines()})


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("game", CASTS)
def test_every_order_that_is_offered_is_taken(sampled, visit, game, seed):
    table, cast, whim = sampled(game, seed), CASTS[game], random.Random(seed)
    table.say(YARD, f"<Ann> !play {cast.hero}", f"<Bo> !play {cast.ward}", f"<Mara> !auto {cast.foe} off")  # fmt: skip
    table.say(f"<Mara> !fight {cast.hero}, {cast.ward} vs 2 {cast.foe} at {PLACES[game]}")
    visitor, kinds = visit(table), set()
    for _ in range(20):
        if table.fight.over:
            break
        nick = ["Ann", "Bo", "Mara", "Mara"][table.question.unit]
        offered = every_order(visitor.seen_by(nick))
        attacks = [order for order in offered if "attack" in order]
        others = [order for order in offered if order not in attacks]
        tried = [*whim.sample(others, min(3, len(others))), *whim.sample(attacks, min(4, len(attacks)))]  # fmt: skip
        for order in tried:
            serial = table.store.state("#mecha")[0]
            said = table.say(f"<{nick}> !{order}")
            assert table.store.state("#mecha")[0] > serial, f"{order}: {said}"
            kinds.add(tuple(part.split()[0] for part in order.split("; ")))
            if order is not tried[-1]:
                table.say("<Mara> !undo")
    assert ("attack",) in kinds
    assert any(len(kind) == 2 for kind in kinds)


@pytest.fixture
def yard(sampled, visit):
    table = sampled("mechastellar")
    table.say(YARD, "<Ann> !play Lark", "<Bo> !play Anvil", "<Mara> !auto Levy off")
    table.say("<Mara> !fight Lark at F4, Anvil at A1 vs Levy at I4 at Yard", dice=[9, 1])
    return visit(table)


def test_a_foe_in_reach_of_two_weapons_gives_both(yard):
    orders = taps(yard.seen_by("Ann"))["Levy: unhurt."]
    assert orders[:2] == ["attack Levy beam rifle", "attack Levy machine gun"]


def test_an_ally_a_wall_and_a_far_square_give_no_order(yard):
    page = yard.seen_by("Ann")
    assert taps(page)["Anvil: unhurt. On your side."] == taps(page)["Lark cannot move there."] == []
    fight = yard.table.fight
    squares = set(re.findall(r'data-place="(\w+)"', page))
    assert len(squares) == len(fight.reach(fight.units[0], 5)) - 1
    assert squares.isdisjoint(["G3", "I4", "N7"])


def test_after_a_move_no_square_is_offered(yard):
    yard.table.say("<Ann> !move E4")
    assert not [order for order in every_order(yard.seen_by("Ann")) if "move" in order]


def test_before_ones_turn_the_reach_shows_and_nothing_is_copied(yard):
    assert "Anvil can move here" in yard.words("Bo")
    assert every_order(yard.seen_by("Bo")) == []
    assert ("Waiting for Ann" in yard.words("Bo"), "banner yours" in yard.seen_by("Bo")) == (True, False)  # fmt: skip
    assert ("Your turn" in yard.words("Ann"), "banner yours" in yard.seen_by("Ann")) == (True, True)


def test_the_map_comes_first_and_no_prompt_describes_it(yard):
    page = yard.seen_by("Ann")
    assert page.index('id="awaited"') < page.index('id="field"') < page.index('id="own"')
    assert " away" not in page


def test_a_menu_is_buttons_only_for_whoever_is_asked(asked, visit):
    visitor = visit(asked)
    assert every_order(visitor.seen_by("Ann")) == [f"pick {n}" for n in range(1, len(asked.question.options) + 1)]  # fmt: skip
    assert every_order(visitor.seen_by("Bo")) == []


def test_in_mjmecha_one_may_order_before_being_asked(duel, visit):
    assert "attack Brigand rifle" in every_order(visit(duel).seen_by("Ann"))


def test_a_private_order_shows_in_nobodys_taps(duel, visit):
    visitor, pages = visit(duel), set()
    for order in ("open; attack rifle", "close; pass", "hold; attack rifle aim 1"):
        duel.say(f"<Ann> /msg !{order}")
        pages.add((visitor.seen_by("Ann"), visitor.seen_by("Bo")))
        duel.say("<Mara> !undo")
    assert len(pages) == 1


@pytest.mark.parametrize("game", CASTS)
def test_a_secret_units_taps_give_away_neither_its_weapons_nor_its_move(sampled, visit, game):
    table, cast = sampled(game), CASTS[game]
    table.load_text(villain(game))
    place = close_quarters(table, game)
    table.say(f"<Ann> !play {cast.hero}", f"<Mara> !auto Tyrant off; fight Tyrant vs {cast.hero} at {place}")  # fmt: skip
    visitor = visit(table)
    while table.question.unit:
        assert not re.search(f'{UNUSED}|class="lit"', visitor.seen_by("Mara"))
        table.say("<Ann> !pass")
    page = visitor.seen_by("Mara")
    assert {f"attack {cast.hero}", "pass"} <= set(every_order(page))
    assert not re.search(f'{UNUSED}|class="lit"|class="sights', page)


def test_there_is_one_button_for_each_player_and_it_outlasts_the_fight(sampled, visit):
    table = sampled()
    table.say("<Ann> !play Wren", "<Mara> !auto Grunt off; fight Wren vs 36 Grunt")
    visitor = visit(table)
    buttons = re.findall(r'data-pick="(\w+)">(.*?)<', visitor.page())
    assert [label for _, label in buttons] == ["Ann: Wren", "Mara: Grunts 1-36"]
    assert table.state.campaign.seat("Wren").person not in visitor.page()
    table.say("<Mara> !end", "<Ann> !play Swift", "<Mara> !fight Swift vs Wren")
    assert f'data-pick="{buttons[0][0]}">Ann: Swift' in visitor.page()


@pytest.mark.parametrize("game", ["mechastellar", "pilz", "srw"])
def test_places_that_win_and_lose_differ_and_are_in_the_key(sampled, visit, game):
    table, cast = sampled(game), CASTS[game]
    goals = {"win": [f"hold {cast.here} for 3 rounds"], "lose": [f"{cast.foe} reaches {cast.far}", "round 5"]}  # fmt: skip
    at = "Middle" if game == "pilz" else "C3"
    table.load_text(mission(game, {"side": "foes", "units": f"2 {cast.foe}", "at": at}, difficulty="written", **goals))  # fmt: skip
    table.say(
        f"<Ann> !play {cast.hero}", f"<Mara> !auto {cast.foe} off; mission start Cold Harbour"
    )
    visitor = visit(table)
    assert f"★ {cast.here}: to win ✕ {cast.far}: to lose" in visitor.words()
    assert [visitor.page().count(f'class="goal {one}"') for one in ("win", "lose")] == [2, 2]
    bars = re.findall(r'<progress value="(\d+)" max="(\d+)"', visitor.page())
    assert bars == [("0", "3"), ("0", "2"), ("0", "4")]
    table.say(f"<Mara> !as {cast.foe} 1: yield")
    assert "every foe out (1 standing)" in visitor.words()


@pytest.mark.parametrize("game", CASTS)
def test_a_secret_foes_condition_is_in_its_heading(sampled, visit, game):
    table, cast = sampled(game), CASTS[game]
    table.say(f"<Mara> !hide {cast.ward}", f"<Ann> !play {cast.hero}")
    table.say(f"<Mara> !auto {cast.ward} off; fight {cast.hero} vs {cast.ward}; set {cast.ward} {cast.wound}")  # fmt: skip
    heading = re.search(r'id="unit1".*?</summary>', visit(table).page(), re.DOTALL)[0]
    assert re.search("damaged|nearly finished", heading)


def test_a_mecha_that_must_crawl_is_offered_no_attack_after_it(sampled, visit):
    table = sampled("pilz")
    table.say("<Ann> !play Warden", "<Bo> !play Adder")
    table.say("<Mara> !fight Warden at West vs Adder at Middle; mod Warden +20 reaction")
    assert "move Middle; attack Adder hammer" in every_order(visit(table).seen_by("Ann"))
    table.say("<Mara> !set Warden legs slots 0")
    offered = every_order(visit(table).seen_by("Ann"))
    assert ("move Middle" in offered, [one for one in offered if ";" in one]) == (True, [])


def test_a_map_attack_is_offered_unless_it_would_catch_an_ally(sampled, visit):
    table = sampled("srw")
    table.say(YARD, "<Ann> !play Colossus", "<Bo> !play Tern", "<Mara> !auto Dart off")
    table.say("<Mara> !fight Colossus at A4, Tern at N1 vs Dart at D4 at Yard; mod Colossus +40 initiative")  # fmt: skip
    table.say("<Mara> !set Colossus morale 50")
    assert "attack Dart furnace" in every_order(visit(table).seen_by("Ann"))
    table.say("<Mara> !set Tern square C4")
    assert "attack Dart furnace" not in every_order(visit(table).seen_by("Ann"))


def test_once_mjmechas_movement_is_over_only_attacks_are_offered(sampled, visit):
    table = sampled()
    table.say("<Ann> !play Wren", "<Bo> !play Swift", "<Mara> !fight Wren vs Swift at short")
    assert any(order.startswith("close") for order in every_order(visit(table).seen_by("Ann")))
    table.say("<Bo> !hold", "<Ann> !hold")
    assert table.question.kind == "attack"
    assert {order.split()[0] for order in every_order(visit(table).seen_by("Ann"))} == {"attack", "pass"}  # fmt: skip


def test_a_secret_unit_is_offered_the_weapons_that_it_has_shown_and_its_menu_is_private(duel, visit):  # fmt: skip
    duel.say("<Mara> !hide Kestrel", "<Bo> !pass")
    duel.say("<Ann> !attack rifle", dice=[9, 2, 9, 2])
    assert "sent in private" in visit(duel).words("Ann") and "Tap " not in visit(duel).words("Ann")
    duel.say("<Ann> !pick right arm", "<Ann> 3", dice=[6, 7, 4])
    assert every_order(visit(duel).seen_by("Ann")) == ["attack Brigand", "attack Brigand rifle", "pass"]  # fmt: skip


def test_the_hint_names_only_what_can_be_tapped(yard):
    assert "Tap a foe or a place" in yard.words("Ann")
    yard.table.say("<Mara> !set Levy square N1", "<Ann> !move C4")
    assert "No foe is in reach" in yard.words("Ann") and "Tap " not in yard.words("Ann")
