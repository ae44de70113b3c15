import re

import pytest

from ircbot.store import Store
from ircbot.web.server import create_app
from tests.support.table import GAMES


class Visitor:
    """Someone with a table's board open, over a connection to the store of its own."""

    def __init__(self, table):
        self.table, self.store = table, Store(table.path)
        self.client = create_app(self.store, GAMES).test_client()
        self.path = self.address("!board")

    def address(self, line):
        return re.search(r"http://127\.0\.0\.1:8067(/\S+)", self.table.say(f"<Mara> {line}"))[1]

    def page(self):
        response = self.client.get(self.path)
        assert response.status_code == 200
        return response.text

    def seen_by(self, nick):
        """The board, once they have said who they are."""
        key = re.search(rf'data-pick="(\w+)">{nick}:', self.page())[1]
        return self.client.get(f"{self.path}/live?player={key}").text

    def words(self, nick=None):
        page = self.seen_by(nick) if nick else self.page()
        return " ".join(re.sub(r"<[^>]*>", " ", page).split()).replace("&#39;", "'")


@pytest.fixture
def visit():
    visitors = []

    def visit(table):
        visitors.append(Visitor(table))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.store.close()
