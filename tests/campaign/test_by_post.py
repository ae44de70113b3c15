"""Playing with one post a day."""

import pytest

from ircbot.console import Console
from ircbot.engine.kernel.dice import RandomDice
from tests.missions.arena import CASTS
from tests.net.fake_link import CROWD, FakeLink
from tests.net.squads import texts_to
from tests.support.table import NOW

HOUR = 3600


@pytest.fixture
def tank(sampled):
    """Bo plays Bastion against a foe whom the GM runs."""
    table = sampled()
    table.say("<Bo> !play Bastion", "<Mara> !auto Swift off")

    def start(at):
        table.say(f"<Mara> !fight Bastion vs Swift at {at}; prefer auto", "<Mara> !as Swift: pass")
        return table

    return start


@pytest.mark.parametrize(
    ("at", "order", "fired"),
    [
        ("long", "siege else shotgun", "siege cannon"),
        ("short", "siege else shotgun", "shotgun"),
        ("melee", "siege, else Swift sword else shotgun aim 1", "sword"),
        ("short", "siege else pass", ""),
        ("short", "siege else sword else pass", ""),
    ],
)
def test_a_fallback_spares_the_question_of_what_instead(tank, at, order, fired):
    said = tank(at).say(f"<Bo> !prefer auto; attack {order}")
    assert "Round 2" in said
    assert (f"#1 Bastion's {fired}" in said) if fired else "#1" not in said


def test_with_no_fallback_that_reaches_the_question_is_still_asked(tank):
    assert "What instead?" in tank("short").say("<Bo> !attack siege else sword")


def test_a_whole_fight_takes_one_post_a_round_with_the_players_own_choices(sampled):
    table = sampled(seed=5)
    table.say("<Bo> !play Bastion", "<Mara> !fight Bastion vs Swift; mod Bastion +4 lasting")
    table.say("<Bo> /msg prefer hit legs, core, structure, cockpit; prefer take left arm, head, structure")  # fmt: skip
    said = []
    while not table.fight.over:
        round_ = table.fight.round
        said.append(table.say("<Bo> !close; attack siege else shotgun else pass"))
        assert table.fight.over or table.fight.round == round_ + 1
    assert "the legs (" in " ".join(said)


@pytest.mark.parametrize(
    ("game", "place", "order", "fired"),
    [
        ("mechastellar", "at 7", "machine gun else beam rifle", "beam rifle"),
        ("mechastellar", "at 19", "machine gun else pass", ""),
        ("srw", "at 8", "beam rifle else pistol", "pistol"),
        ("pilz", "", "hammer else railgun else pass", ""),
    ],
)
def test_a_fallback_works_in_games_of_turns(sampled, game, place, order, fired):
    table, (hero, _, foe, *_) = sampled(game), CASTS[game]
    table.say(f"<Bo> !play {hero}", f"<Mara> !fight {hero} vs {foe} {place}; auto {foe} off")
    if table.question.unit:
        table.say("<Mara> !pass")
    assert "There is no" in table.refused("<Bo> !attack rifel gnu else pass")
    assert 'After "else"' in table.refused("<Bo> !attack else")
    said = table.say(f"<Bo> !attack {order}")
    assert f"{hero}'s {fired}" in said if fired else table.question.unit == 1


def restart_after(table, seconds):
    table.console = Console(
        table.config, table.store, table.plugins, table.dice, lambda: NOW + seconds
    )


def test_a_clock_runs_for_days_and_one_person_can_have_their_own(duel):
    said = duel.say("<Mara> !clock 2d", "<Bo> /quit", "<Mara> !clock bo 6h")
    assert "Each question has 2 days, with a reminder at half time. Bo has 6 hours." in said
    assert "for 3 hours more" in duel.say("/wait 3h")
    duel.say("<Bo> !pass")
    assert duel.say("/wait 23h") == ""
    assert "for 1 day more" in duel.say("/wait 1h")
    assert "But" not in duel.say("<Mara> !clock Bo same")
    assert "Only the GM" in duel.refused("<Ann> !clock Ann 7d")


def test_a_long_clock_counts_the_time_that_the_bot_was_away(duel):
    duel.dice.seeded = RandomDice(1)
    duel.say("<Mara> !clock 2d")
    restart_after(duel, 20 * HOUR)
    assert "Still waiting" in duel.say("/wait 4h")
    restart_after(duel, 40 * HOUR)
    assert duel.say("/wait 7h") == ""
    assert "Time is up" in duel.say("/wait 1h")
    assert "Bo first" in duel.say("<Mara> !undo")
    assert duel.say("/wait 23h") == ""


def test_a_clock_that_ran_out_while_the_bot_was_away_leaves_ten_minutes(duel):
    duel.say("<Mara> !clock 1d")
    restart_after(duel, 100 * HOUR)
    assert duel.say("/wait 9m") == ""
    duel.dice.seeded = RandomDice(1)
    assert "Time is up" in duel.say("/wait 1m")


def test_a_player_who_joins_is_told_once_what_they_missed_and_what_is_asked(duel):
    duel.say("<Bo> !prefer auto; pass", "<Bo> /quit")
    duel.say("<Ann> !attack rifle", dice=[2, 9, 7, 4])
    said = duel.lines("<Bo> hello")
    assert all(line.startswith("-> Bo: ") for line in said)
    assert "Kestrel's rifle misses Brigand" in said[0]
    assert "Orders? Bo first" in said[-1]
    assert duel.say("<Bo> /quit", "<Bo> hello again", "<Cy> /quit", "<Cy> hello") == ""


@pytest.mark.parametrize("leaving", ["auto", "leave"])
@pytest.mark.parametrize("game", CASTS)
def test_the_gm_is_asked_before_the_autopilot_plays_it_all_out(sampled, game, leaving):
    table, (hero, _, foe, *_) = sampled(game), CASTS[game]
    table.say(f"<Bo> !play {hero}", f"<Mara> !clock 2d; fight {hero} vs {foe}")
    assert "Someone still plays" in table.refused("<Mara> !playout")
    assert "Mara: Finish it on autopilot? !playout" in table.say(f"<Bo> !{leaving}")
    table.restart()
    assert table.say("/wait 1d") == ""
    assert "Finish it on autopilot?" in table.say("<Bo> !status")
    assert "Only the GM" in table.refused("<Bo> !playout")
    assert "Finish it" not in table.say(f"<Mara> !auto {hero} off")
    table.say("<Mara> !undo")
    assert table.say("<Mara> !playout").endswith("wins.")
    assert "Nothing comes out differently" in table.say(f"<Mara> !amend 1: mod {hero} clear")


@pytest.mark.parametrize("meanwhile", ["<Mara> hello", "<Mara> /quit", "/wait 4h"])
def test_a_plain_fight_waits_too_wherever_its_gm_is(sampled, meanwhile):
    table = sampled()
    table.say("<Bo> !play Wren", "<Mara> !clock off; fight Wren vs Grunt", meanwhile, "<Bo> !auto")
    assert table.state.fighting
    table.say("<Mara> !playout")
    assert table.fight.over


@pytest.fixture
def linked(tmp_path):
    link = FakeLink(tmp_path / "link.db", send_interval=0, channels={"#mecha": "", "#ooc": ""})
    link.come_online(*CROWD)

    def say(nick, text, to="#ooc"):
        link.say(nick, text, to=to)
        sent = link.wait(1)
        return {place: " ".join(texts) for place in ("#ooc", "#mecha", nick) if (texts := texts_to(place, sent))}  # fmt: skip

    say("Mara", "!game mjmecha; hide Brigand; play Kestrel", "#mecha")
    assert say("Mara", "!link #OOC", "#mecha") == {"#mecha": "#ooc can now look at this table."}
    link.ask = say
    yield link
    link.store.close()


def test_a_side_channel_looks_at_the_table_even_after_a_restart(linked):
    linked.start_afresh()
    linked.come_online(*CROWD)
    assert "Mara plays Kestrel" in linked.ask("Bo", "!status")["#ooc"]
    assert list(linked.ask("Bo", "!roll 2d6")) == ["#ooc"]
    assert "There is no sheet" in linked.ask("Bo", "!sheet Brigand")["#ooc"]
    assert list(linked.ask("Mara", "!sheet Brigand")) == ["Mara"]
    linked.ask("Mara", "!link #ooc off", "#mecha")
    assert "no game yet" in linked.ask("Bo", "!status")["#ooc"]


@pytest.mark.parametrize(
    "line",
    ["!status; fight Kestrel vs 1 Kestrel", "!status; roll d6", "!rules mooks on", "!status; new Ash", "!status; fight Kestrel vs 1 Kestrel; status; pick 9"],
)  # fmt: skip
def test_a_side_channel_changes_nothing(linked, line):
    before = linked.store.last_revision_id()
    assert "#mecha" not in linked.ask("Mara", line)
    assert linked.store.last_revision_id() == before


def test_only_a_gm_links_and_only_a_channel_with_no_table(linked):
    assert "Only the GM" in linked.ask("Bo", "!link #ooc off", "#mecha")["#mecha"]
    assert "not both in #far" in linked.ask("Mara", "!link #far", "#mecha")["#mecha"]
    assert "a table of its own" in linked.ask("Mara", "!link #mecha", "#mecha")["#mecha"]
    linked.receive(":s MODE #ooc +o Bo")
    linked.ask("Bo", "!game pilz")
    assert "Pilz" in linked.ask("Bo", "!status")["#ooc"]
    assert "#ooc" not in linked.ask("Mara", "!link", "#mecha")["#mecha"]
