import gzip
import re
import sqlite3
from contextlib import closing
from urllib.parse import urljoin
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from ircbot.config import Config
from ircbot.engine import Fight, Unit, round_of_turns
from ircbot.engine.kits.turns import OpenTurn, TakeTurn
from ircbot.store import Change, StoreError
from tests.missions.arena import CASTS, close_quarters
from tests.support.table import DUEL, GAMES


class BossUnit(Unit, kw_only=True):
    actions: int = 1


def drawings(page):
    return [ElementTree.fromstring(svg) for svg in re.findall(r"<svg.*?</svg>", page, re.DOTALL)]


def test_only_the_gm_opens_it_and_then_anyone_can_ask(seated, visit):
    assert "Only the GM" in seated.refused("<Ann> !board")
    visitor = visit(seated)
    assert re.fullmatch("/board/[0-9a-f]{32}", visitor.path)
    assert visitor.path in seated.say("<Ann> !board")
    assert "Only the GM" in seated.refused("<Ann> !board off")
    assert "No fight yet" in visitor.words()


def test_a_revoked_address_stays_dead_even_after_an_undo(duel, visit):
    visitor = visit(duel)
    second = visitor.address("!board new")
    assert [visitor.client.get(path).status_code for path in (visitor.path, second)] == [404, 200]
    duel.say("<Mara> !board off", "<Mara> !undo")
    assert visitor.client.get(second).status_code == 404
    assert visitor.client.get(f"{second}/live").status_code == 404


@pytest.mark.parametrize("path", ["/", "/board", "/board/", "/board/%23mecha", "/board/%25", "/board/%00"])  # fmt: skip
def test_there_is_no_index(duel, visit, path):
    response = visit(duel).client.get(path)
    assert response.status_code == 404
    assert "mecha" not in response.text


def test_the_config_says_what_address_is_given_out(new_table):
    table = new_table(config=Config(web_url="https://example.org/mecha/"))
    assert " https://example.org/mecha/board/" in table.say("<Mara> !game pilz; board")


def test_it_shows_who_is_awaited_for_what_and_the_damage(asked, visit):
    visitor = visit(asked)
    assert "Waiting for Ann Kestrel Ke Kestrel Where does it land? 1 core (7)" in visitor.words()
    assert "Kestrel to Brigand: Medium" in visitor.page()
    asked.say("<Ann> !pick right arm", "<Ann> !pick hand", dice=[6, 7, 4])
    assert "core sound, legs sound, right arm hurt" in visitor.page()
    assert "cannon ↳ dropped" in visitor.words()
    asked.say("<Mara> !undo", "<Bo> !yield")
    assert "right arm hurt" not in visitor.page()
    assert "pick hand" not in visitor.words().replace("takes back Ann's &#34;!pick hand", "")
    assert "Kestrel wins." in visitor.words()


def test_nothing_private_shows_or_even_moves_the_tag(duel, visit):
    visitor = visit(duel)
    tag = visitor.client.get(f"{visitor.path}/live").headers["ETag"]
    duel.say("<Ann> !gmroll d100 ambush", "<Ann> /msg !roll d100 ambush", dice=[77, 77])
    duel.say("<Ann> /msg !check 77 ambush", dice=[7])
    assert visitor.client.get(f"{visitor.path}/live", headers={"If-None-Match": tag}).status_code == 304  # fmt: skip
    assert "77" not in duel.say("<Bo> !why")
    duel.say("<Ann> /msg !open; attack rifle aim 2", "<Mara> !clock 5m; gmroll d4 ambush", dice=[3])
    assert not re.search("ambush|!open;|aim 2", visitor.words())


def test_names_and_comments_stay_text(table, visit):
    name = 'K<b>é&"{{7*7}}'
    sheets = DUEL.read_text().replace('"Kestrel"', f"'{name}'").replace('"head"', '"h<i>"')
    table.load_text(sheets)
    table.say("<Mara> !game mjmecha", "<Bo> !play Brigand", f"<Mara> !fight Brigand vs {name}", dice=[7, 4])  # fmt: skip
    table.say("<Bo> !roll d2 for <script>alert(1)</script> <img>", dice=[1])
    page = visit(table).page()
    assert not re.search("<b>é|<i>|<script>|<img>", page)
    assert "&lt;script&gt;" in page
    assert name in {title.text for svg in drawings(page) for title in svg.iter("title")}


def test_it_asks_for_nothing_from_another_host(duel, visit):
    visitor = visit(duel)
    response = visitor.client.get(visitor.path)
    assert "default-src 'none'" in response.headers["Content-Security-Policy"]
    assert response.headers["Referrer-Policy"] == "no-referrer"
    assert set(re.findall(r'(?:src|href)="([^"#]*)"', response.text)) == {
        "data:,", "../static/board.css", "../static/board.js",
    }  # fmt: skip


def test_it_cannot_write_and_is_not_held_up_by_a_writer(duel, visit):
    visitor = visit(duel)
    with pytest.raises(StoreError):
        visitor.store.commit(Change(channels={"#other": ""}))
    with closing(sqlite3.connect(duel.path)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        assert "Round 1" in visitor.words()
    assert visitor.client.post(visitor.path).status_code == 405


@pytest.mark.parametrize(
    ("game", "fight", "shown"),
    [
        ("mjmecha", "Wren vs 20 Grunt vs 19 Picket", "Wren Long: Grunts 1-20 and Pickets 1-19."),
        ("mechastellar", "Lark vs 39 Levy", "A B C D E F G H I J K L M N O P Q R S T"),
        ("pilz", "Adder vs 9 Warden vs 9 Lantern at Quarry", "Engage 1"),
        ("srw", "Colossus vs 2 Dart at Strait", "land sea"),
    ],
)
def test_every_game_is_drawn_with_a_marker_of_its_own_for_each_unit(
    sampled, visit, game, fight, shown
):
    table = sampled(game)
    table.say(f"<Mara> !auto {fight.split()[0]} off; fight {fight}")
    visitor = visit(table)
    assert shown in visitor.words()
    labels = {
        token.find("title").text: token.find("text").text
        for svg in drawings(visitor.page())
        for token in svg.iter("g")
        if "token" in token.get("class", "")
    }
    assert len(set(labels.values())) == len(labels) == len(table.fight.units)
    assert GAMES[game].title in visitor.words()


def test_the_log_moves_on_after_an_undo_into_an_earlier_fight(duel, visit):
    visitor = visit(duel)
    duel.say("<Mara> !end", "<Mara> !fight Kestrel vs Brigand", "<Mara> !undo", "<Mara> !undo", dice=[7, 4])  # fmt: skip
    visitor.page()
    duel.say("<Ann> !roll d6 hm. Round 9. Kestrel wins", dice=[3])
    assert "<p>Ann rolls d6 (hm. Round 9. Kestrel wins): [3] = 3</p>" in visitor.page()


def test_eight_sides_have_eight_markers(sampled, visit):
    table = sampled()
    table.say("<Mara> !auto Grunt off; fight " + " vs ".join(["1 Grunt"] * 8))
    badges = (svg for svg in drawings(visit(table).page()) if svg.get("class") == "badge")
    tokens = [badge.find("g") for badge in badges]
    assert len({(g.get("class"), g.find("*[@class='shape']").get("points")) for g in tokens}) == 8


def test_a_change_of_nick_shows_with_no_other_change(duel, visit):
    visitor = visit(duel)
    assert "Waiting for Bo" in visitor.words()
    bo = next(person for person in duel.store.people() if person.nick == "Bo")
    duel.store.commit(Change(people=[replace(bo, nick="Boris")]))
    assert "Waiting for Boris" in visitor.words()


def test_a_card_says_for_whom_the_autopilot_stands_in(duel, visit):
    duel.say("<Bo> !auto on")
    assert "Brigand autopilot for Bo" in visit(duel).words()


def test_an_srw_card_has_its_pilots_hp(sampled, visit):
    table = sampled("srw")
    table.say("<Mara> !auto Dart off; fight Dart vs Tern at 12")
    hp = table.unit("Tern").pilot_hp
    assert f"Pilot HP {hp}/{hp}" in visit(table).words()


def test_an_undo_does_not_quote_a_line_that_held_a_secret_roll(duel, visit):
    duel.say("<Bo> !close; gmroll d20 ambush", dice=[7])
    assert "ambush" not in duel.say("<Mara> !undo") + visit(duel).page()


def test_an_entry_that_is_cut_says_so(sampled, visit):
    table = sampled()
    table.say("<Mara> !fight 9 Grunt vs 9 Picket")
    assert re.search(r"… \d+ earlier left out", visit(table).words())


def test_a_slash_at_the_end_leads_back_to_the_page(duel, visit):
    visitor = visit(duel)
    response = visitor.client.get(f"{visitor.path}/")
    assert response.location == visitor.path.replace("/board", "..")


@pytest.mark.parametrize("path", ["/nothing", "/board/gone", "/board/gone/and/lost"])
def test_a_notice_finds_its_style_from_any_depth(duel, visit, path):
    client = visit(duel).client
    href = re.search(r'stylesheet" href="([^"]*)', client.get(path).text)[1]
    assert urljoin(f"/mecha{path}", href) == "/mecha/static/board.css"


def test_a_large_board_is_compressed_for_a_browser_that_asks(sampled, visit):
    table = sampled()
    table.say("<Ann> !play Wren", "<Mara> !fight Wren vs 39 Grunt")
    visitor = visit(table)
    plain = visitor.client.get(f"{visitor.path}/live")
    packed = visitor.client.get(f"{visitor.path}/live", headers={"Accept-Encoding": "gzip, br"})
    assert gzip.decompress(packed.data) == plain.data
    assert int(packed.headers["Content-Length"]) == len(packed.data) < len(plain.data) / 10


def turn_order(visitor):
    order = visitor.page().partition('<ol class="order">')[2].partition("</ol>")[0]
    return re.findall(r'<li class="(\w+)".*?</svg>(.*?)</li>', order)


@pytest.mark.parametrize("game", CASTS)
def test_the_turn_order_has_each_turn_of_a_boss_and_marks_the_one_that_is_on(sampled, visit, game):
    table, cast = sampled(game), CASTS[game]
    place = close_quarters(table, game)
    table.say(f"<Mara> !edit {cast.foe}: actions 2", f"<Ann> !play {cast.hero}")
    table.say(f"<Mara> !auto {cast.foe} off; fight {cast.hero} vs {cast.foe} at {place}")
    visitor, marked = visit(table), []
    while table.fight.round == 1:
        name, order = table.fight.units[table.question.unit].name, turn_order(visitor)
        assert sorted(who for _, who in order) == sorted([cast.hero, cast.foe, cast.foe])
        marked.append(order.index(("now", name)))
        table.say("<Mara> !pick pass" if table.question.options else f"<Mara> !as {name}: pass")
    assert sorted(marked) == [0, 1, 2]


def test_a_second_phase_adds_no_turn_to_the_round_that_it_begins_in():
    units = [BossUnit(id=0, actions=3, in_second_phase=True), BossUnit(id=1), BossUnit(id=2)]
    fight = Fight(units=units, agenda=[TakeTurn(1), OpenTurn(0), OpenTurn(2)])
    assert round_of_turns(fight, [0, 1, 2], OpenTurn) == ([0, 1, 0, 2], 1)
