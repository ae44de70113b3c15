"""The log and the news say what stands."""

import html
import re

import pytest

from ircbot.engine import Fight, Unit
from ircbot.store import LogEntry, Revision
from ircbot.table.log.reading import as_amended
from ircbot.web.news import news_for
from ircbot.web.report import render_report
from tests.missions.arena import CASTS, CLOSE, WEAPONS, close_quarters, mission, pass_round
from tests.support.table import GAMES


def text_of(page, start, end):
    part = page.partition(start)[2].partition(end)[0]
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", part)).split())


def log(visitor):
    return text_of(visitor.page(), '<ol class="log">', "</ol>")


def test_an_amended_hit_shows_only_as_the_miss(asked, visit):
    asked.say("<Ann> !pick right arm", "<Ann> 3", dice=[6, 7, 4])
    asked.say("<Mara> !amend 1: mod Kestrel -20 attack jammed")
    words = visit(asked).words()
    assert "rifle misses Brigand" in log(visit(asked))
    assert not re.search("hits|destroyed", words)
    asked.say("<Mara> !undo")
    assert "misses" not in visit(asked).words()


@pytest.mark.parametrize("game", CLOSE)
def test_the_log_has_rolls_and_no_prompts_or_other_answers(sampled, visit, game):
    table, cast = sampled(game), CASTS[game]
    place = close_quarters(table, game)
    table.say(f"<Ann> !play {cast.hero}")
    assert "Orders?" in table.say(f"<Mara> !auto {cast.foe} off; fight {cast.hero} vs {cast.foe} at {place}")  # fmt: skip
    table.say("<Ann> !status", "<Ann> !roll d6")
    shown = log(visit(table))
    assert "Ann rolls d6" in shown
    assert not re.search(r"Orders\?|!status", shown)
    report = render_report(table.store, GAMES, table.store.history("#mecha", 1))
    assert "Ann rolls d6" in report
    assert not re.search(r"Orders\?|!status", report)


def test_the_log_says_whom_an_attack_has_hit_when_it_goes_on_after_a_pick(asked, visit):
    asked.say("<Ann> !pick right arm", "<Ann> 3", dice=[6, 7, 4])
    assert re.match(r"Ann \S+( 3)? Brigand: Hand destroyed.* Brigand: Major damage", log(visit(asked)))  # fmt: skip


def news(table, name):
    history = table.store.history("#mecha", table.state.fight.number)
    told = news_for(table.unit(name), table.fight, as_amended(history))
    return [deed.text for deed in told.deeds]


def test_an_attack_is_one_piece_of_news_with_its_end_and_says_whose_part_was_hit(asked):
    asked.say("<Ann> !pick right arm", "<Ann> 3", dice=[6, 7, 4])
    (attack,) = (text for text in news(asked, "Kestrel") if "#1" in text)
    assert "Brigand's right arm: hand destroyed" in attack


@pytest.mark.parametrize("game", CLOSE)
def test_ones_own_kill_is_news_whatever_picks_led_to_it(sampled, game):
    table, cast = sampled(game), CASTS[game]
    place = close_quarters(table, game)
    table.say(f"<Ann> !play {cast.hero}", f"<Mara> !auto {cast.foe} off; auto {cast.ward} off")
    table.say(f"<Mara> !fight {cast.hero} vs {cast.foe}, {cast.ward} at {place}")
    table.say(f"<Mara> !mod {cast.hero} +20 lasting")
    while not table.unit(cast.foe).out:
        name = table.fight.units[table.question.unit].name
        if table.question.options:
            table.say("<Mara> !pick 1")
        else:
            order = f"attack {cast.foe} {WEAPONS[game]} else pass" if name == cast.hero else "pass"
            table.say(f"<Mara> !as {name}: {order}")
        assert table.fight.round < 30
    history = table.store.history("#mecha", 1)
    fall = next(entry for one in history for entry in one.entries if entry.kind == "out")
    (kill,) = (text for text in news(table, cast.hero) if fall.text in text)
    assert kill.startswith(f"#{fall.action} {cast.hero}")


@pytest.mark.parametrize(
    ("game", "place"), [("mechastellar", " at 19"), ("pilz", " at Quarry"), ("srw", " at 15")]
)
def test_the_news_never_leaves_a_foe_where_it_no_longer_is(sampled, game, place):
    table, cast = sampled(game), CASTS[game]
    table.say(f"<Ann> !play {cast.hero}", f"<Bo> !play {cast.ward}")
    table.say(f"<Mara> !fight {cast.hero}, {cast.ward} vs 4 {cast.foe}{place}")
    seen = 0
    for _ in range(3):
        moves = re.findall(rf"({cast.foe} \d) moves to (\w+)", " ".join(news(table, cast.hero)))
        for name, where in dict(moves[::-1]).items():
            assert where in GAMES[game].narrator.place(table.fight, table.unit(name))
            seen += 1
        pass_round(table)
    assert seen


def test_what_foes_do_as_a_round_opens_is_news(sampled):
    table = sampled("pilz")
    table.say("<Ann> !play Warden")
    said = table.say("<Mara> !fight Warden vs Adder", dice=[1, 6])
    assert re.search("Round 1.*Adder moves to West", said)
    assert "Adder moves to West." in news(table, "Warden")


def test_in_a_crowd_a_players_own_attack_is_kept(sampled):
    table = sampled()
    table.say("<Ann> !play Bastion; prefer auto", "<Mara> !auto Grunt off")
    table.say("<Mara> !fight Bastion vs 20 Grunt at medium; mod Grunt -30 attack lasting")
    table.say("<Mara> !as Grunt: attack Bastion", "<Ann> !attack Grunt 1 cannon")
    told = news(table, "Bastion")
    assert len(told) == 6
    assert any(re.match(r"#\d+ Bastion's", text) for text in told)


def test_an_old_move_toward_ones_unit_is_not_shown_in_place_of_a_newer_one():
    units = [Unit(id=place, name=name) for place, name in enumerate(("Lark", "Anvil", "Levy"))]
    moves = [("Levy moves to E5.", (2, 0)), ("Levy moves to G7.", (2, 1)), *[("Anvil aims.", (1,))] * 6]  # fmt: skip
    entries = [LogEntry("event", text, units=about) for text, about in moves]
    told = news_for(units[0], Fight(units=units), [Revision(channel="#mecha", entries=entries)])
    assert ([deed.text for deed in told.deeds], told.left_out) == (["Anvil aims."] * 6, 2)


def test_an_arrival_that_was_amended_away_is_no_news(sampled, visit):
    table = sampled()
    forces = {"side": "foes", "units": "Swift, Drover"}, {"side": "foes", "units": "2 Picket", "when": "Swift out"}  # fmt: skip
    table.load_text(mission("mjmecha", *forces, difficulty="written", at="short"))
    table.say(
        "<Ann> !play Wren", "<Mara> !auto Swift off; auto Drover off; mission start Cold Harbour"
    )
    table.say("<Mara> !mod Wren +40 attack; mod Wren +40 allocation; mod Wren +40 damage")
    assert "Joining" in table.say("<Mara> !as all: pass", "<Ann> !attack Swift flak", "<Ann> core")
    table.say("<Mara> !amend 1: mod Wren -90 attack")
    assert len(table.fight.units) == 3
    assert "Picket" not in " ".join(news(table, "Wren"))
    assert "misses" in visit(table).words("Ann")
