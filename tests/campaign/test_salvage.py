"""Salvage and paid repairs, which the four games share."""

import pytest

from ircbot.campaign.salvage import SCRAP_FOR_A_PLAYER
from tests.missions.arena import CASTS
from tests.support.table import GAMES

#: For `!set NAME`: it wrecks the machine, and leaves its weapons whole.
WRECKS = {"mjmecha": "core cockpit 0", "mechastellar": "hp 0", "pilz": "torso slots 0", "srw": "hp 0"}  # fmt: skip


@pytest.fixture(params=GAMES)
def party(request, sampled):
    table = sampled(request.param)
    table.game, table.cast = request.param, CASTS[request.param]
    table.say(f"<Ann> !play {table.cast.hero}", "<Mara> !rules salvage on; rules repairs paid")
    return table


def beat(table, copies=1, foe=None):
    foe = foe or table.cast.foe
    wrecks = (f"set {foe} {n} {WRECKS[table.game]}" for n in range(1, copies + 1))
    fight = f"<Mara> !auto {foe} off; fight {table.cast.hero} vs {copies} {foe}"
    return table.say(fight, *(f"<Mara> !{wreck}" for wreck in wrecks))


def stash(table):
    return table.state.campaign.stash


def test_with_the_switches_off_a_table_never_meets_it(party):
    party.say("<Mara> !rules salvage off; rules repairs free")
    said = beat(party)
    assert "wins" in said
    assert "scrap" not in said and "salvage" not in said and not stash(party)
    assert "!rules salvage on" in party.refused("<Ann> !salvage")
    assert "Only the GM" in party.refused(f"<Ann> !repair {party.cast.hero}")


def test_a_win_gives_one_piece_which_costs_no_budget(party):
    assert "see !salvage" in beat(party)
    own = str(party.sheet(party.cast.hero))
    piece = [one for one in stash(party).on_the_field if one.name not in own][-1]
    assert f"{piece.name} ({piece.worth} " in party.say("<Cy> !salvage")
    assert "have a seat" in party.refused(f"<Cy> !salvage {piece.name}")
    party.say(f"<Ann> !salvage {piece.name}")
    assert "Nothing is left" in party.refused(f"<Ann> !salvage {piece.name}")
    assert "Only the GM" in party.refused(f"<Ann> !give {party.cast.ward} {piece.name}")
    party.restart()
    assert "for nothing" in party.say(f"<Ann> !give me {piece.name}")
    assert party.sheet(party.cast.hero)["salvaged"] == {piece.name: piece.worth}
    assert "no pieces" in party.say("<Ann> !stash")
    assert "Round 1" in party.say(f"<Mara> !fight {party.cast.hero} vs 1 {party.cast.foe}")


def test_a_crowd_of_foes_is_no_gold_mine_and_the_next_fight_clears_the_field(party):
    beat(party, copies=9)
    assert stash(party).scrap == SCRAP_FOR_A_PLAYER
    party.say(f"<Mara> !fight {party.cast.hero} vs 1 {party.cast.foe}", "<Mara> !end")
    assert "Nothing is left" in party.refused("<Ann> !salvage")


def test_a_repair_says_its_price_and_a_poor_party_can_still_fly(party):
    hero = party.cast.hero
    assert "no damage" in party.say(f"<Ann> !repair {hero}")
    party.say(f"<Mara> !set {hero} {WRECKS[party.game]}")
    assert "only patched" in party.say(f"<Ann> !repair {hero}")
    assert "Round 1" in party.say(
        f"<Mara> !fight {hero} vs 1 {party.cast.foe}; auto {party.cast.foe} off"
    )
    assert "Only the GM" in party.refused(f"<Ann> !repair {hero}")
    party.say("<Mara> !end", f"<Mara> !set {hero} {WRECKS[party.game]}; stash +12")
    assert "Only the GM" in party.refused(f"<Ann> !repair {hero} free")
    assert "Only the GM" in party.refused("<Ann> !stash +50")
    assert "for 10 scrap. The stash has 2" in party.say(f"<Ann> !repair {hero}")
    assert not party.state.campaign.wear


@pytest.mark.parametrize(("before", "after"), [(3, 10), (15, 15)])
def test_a_defeat_leaves_enough_for_one_repair_and_earns_no_more(party, before, after):
    hero, foe = party.cast.hero, party.cast.foe
    party.say(f"<Mara> !stash +{before}; auto {foe} off; fight {hero} vs 1 {foe}", "<Ann> !yield")
    assert stash(party).scrap == after


def test_a_player_cannot_write_salvage_onto_a_sheet(party):
    party.say("<Cy> !new Cheat: salvaged rifle 90", "<Ann> !edit Wren: salvaged rifle 90")
    assert not any("salvaged" in stored.body for stored in party.store.sheets())
