"""Tables of 4 v 4 on a `FakeLink`, each with one player."""

from ircbot.table.contents.state import decode_table
from tests.support.hearing import squad_opening
from tests.support.table import GAMES, load


def table_names(count):
    return [f"#t{number}" for number in range(count)]


def player_of(channel):
    return f"P{channel[2:]}"


def open_tables(link, game, channels):
    load(link.store, GAMES[game].samples)
    for channel in channels:
        link.receive(f":{player_of(channel)}!{player_of(channel)}@h JOIN {channel}")
        link.say(player_of(channel), squad_opening(game), to=channel)
        link.wait(12)
    link.wait(30)


def end_turn(link, channel):
    """Returns the revisions that it made."""
    before = len(link.store.history(channel, 1))
    link.say(player_of(channel), "!pass", to=channel)
    return link.store.history(channel, 1)[before:]


def is_fighting(link, channel):
    return decode_table(link.store.state(channel)[1]).fighting


def texts_to(target, lines):
    head = f"PRIVMSG {target} :"
    return [line.removeprefix(head) for line in lines if line.startswith(head)]
