"""The part of a table's page that changes."""

from collections.abc import Mapping
from functools import partial
from itertools import islice
from typing import Any

from ircbot.engine.kernel.game import AnyGame
from ircbot.sheets.library import shelve
from ircbot.store import Store
from ircbot.table.contents.state import decode_table
from ircbot.table.fights import sightings
from ircbot.table.fights.narration import verdict
from ircbot.table.log.reading import Exchange, as_amended, public_exchange
from ircbot.table.visibility import PUBLIC
from ircbot.web.news import news_for
from ircbot.web.pages import render
from ircbot.web.players import players
from ircbot.web.scene import scene
from ircbot.web.season import season_view

_MOST_EXCHANGES = 30
#: A fight that the autopilot played out is one exchange, of any length.
_MOST_PASSAGES = 40


def render_board(
    store: Store, games: Mapping[str, AnyGame], channel: str, nicks: Mapping[str, str]
) -> str:
    """`nicks` are those of the table's people, by their ids."""
    table = decode_table(store.state(channel)[1])
    game = games.get(table.game)
    season = None
    if game and not table.fighting and (on := table.campaign.season):
        shelf = shelve(game, store.sheets(game.id, channel), channel, table.campaign.rules)
        season = season_view(game, table.campaign, on, shelf)
    if not game or not table.fight:
        return render("live.html", channel=channel, game=game, fight=None, season=season)
    fight = table.fight.open(game)
    question = sightings.open_question(game, fight)
    shown = scene(game, fight, players(table, fight, nicks), question and question.unit)
    figures = {figure.unit.id: figure for figure in shown.figures}
    waiting: dict[str, Any] = {}
    if question:
        words, question = sightings.question(game, fight, question, PUBLIC)
        queue = (figures[unit].player for unit in question.queue)
        waiting = {
            "figure": figures[question.unit],
            "words": words,
            "options": question.options,
            "queue": [player.nick for player in queue if player.nick and not player.is_absent],
            "paused": table.clock_paused
            or table.player_of(fight.units[question.unit]) in table.away,
        }
    # Extra are read, so that private ones do not thin the log.
    revisions = as_amended(store.history(channel, table.fight.number, 5 * _MOST_EXCHANGES))
    log = islice(filter(None, map(public_exchange, reversed(revisions))), _MOST_EXCHANGES)
    return render(
        "live.html",
        channel=channel,
        game=game,
        fight=fight,
        season=season,
        number=table.fight.number,
        scene=shown,
        waiting=waiting,
        outcome=verdict(fight) if fight.over else "",
        log=list(map(_shortened, log)),
        news=partial(news_for, fight=fight, revisions=revisions),
    )


def _shortened(exchange: Exchange) -> Exchange:
    left_out = max(0, len(exchange.passages) - _MOST_PASSAGES)
    return exchange._replace(passages=exchange.passages[left_out:], left_out=left_out)
