"""The part of a table's page that changes."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

from ircbot.engine.kernel.agenda import open_question
from ircbot.engine.kernel.game import AnyGame
from ircbot.referee.fights import sightings
from ircbot.referee.fights.narration import verdict
from ircbot.referee.log.reading import Exchange, public_exchange
from ircbot.referee.tables.state import decode_table
from ircbot.referee.visibility import PUBLIC
from ircbot.store import Store
from ircbot.web.pages import render
from ircbot.web.scene import players, scene

_MOST_EXCHANGES = 30
#: A fight that the autopilot played out is one exchange, of any length.
_MOST_PASSAGES = 40


def render_board(store: Store, games: Mapping[str, AnyGame], channel: str) -> str:
    table = decode_table(store.state(channel)[1])
    game = games.get(table.game)
    if not game or not table.fight:
        return render("live.html", channel=channel, game=game, fight=None)
    fight = table.fight.open(game)
    question, nicks = open_question(fight), players(store, table, fight)
    shown = scene(game, fight, nicks, question and question.unit)
    figures = {figure.unit.id: figure for figure in shown.figures}
    waiting: dict[str, Any] = {}
    if question:
        words, question = sightings.question(game, fight, question, PUBLIC)
        waiting = {
            "figure": figures[question.unit],
            "words": words,
            "options": question.options,
            "queue": [figures[unit] for unit in question.queue if unit in nicks],
            "paused": table.clock_paused
            or table.player_of(fight.units[question.unit]) in table.away,
        }
    return render(
        "live.html",
        channel=channel,
        game=game,
        fight=fight,
        scene=shown,
        waiting=waiting,
        outcome=verdict(fight) if fight.over else "",
        log=_latest(store, channel, table.fight.number),
    )


def _latest(store: Store, channel: str, fight: int) -> list[Exchange]:
    """Newest first. Extra are read, so that private ones do not thin it."""
    revisions = reversed(store.history(channel, fight, 5 * _MOST_EXCHANGES))
    exchanges = islice(filter(None, map(public_exchange, revisions)), _MOST_EXCHANGES)
    return [one._replace(passages=one.passages[-_MOST_PASSAGES:]) for one in exchanges]
