import contextlib
import os

import pytest

from tests.net.fake_link import CROWD, FakeLink
from tests.support import servers
from tests.support.irc import BotProcess, Client


def started(start, *arguments, **options):
    try:
        return start(*arguments, **options)
    except servers.NotInstalledError as missing:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(missing))


@contextlib.contextmanager
def with_services(folder, **options):
    with (
        started(servers.inspircd, folder, **options) as server,
        started(servers.atheme, folder, server.link_port),
        contextlib.closing(Client(server.port, "Probe")) as probe,
    ):

        def nickserv_is_here():
            probe.send("ISON NickServ")
            return "NickServ" in probe.expect(" 303 ")

        servers.wait_until(nickserv_is_here, "NickServ")
        yield server


@pytest.fixture
def ngircd(tmp_path):
    with started(servers.ngircd, tmp_path) as server:
        yield server


@pytest.fixture(scope="module")
def inspircd(tmp_path_factory):
    with with_services(tmp_path_factory.mktemp("inspircd")) as server:
        yield server


@pytest.fixture
def connect():
    clients = []

    def connect(*arguments, **options):
        clients.append(Client(*arguments, **options))
        return clients[-1]

    yield connect
    for client in clients:
        client.close()


@pytest.fixture
def run_bot(tmp_path):
    bots = []

    def run_bot(port, **settings):
        bots.append(BotProcess(tmp_path, port, **settings))
        return bots[-1]

    yield run_bot
    for bot in bots:
        bot.kill()
        assert "Traceback" not in "".join(bot.log)


@pytest.fixture
def make_link(tmp_path):
    links = []

    def make(*people, **options):
        links.append(FakeLink(tmp_path / f"{len(links)}.db", **options))
        links[-1].come_online(*people or CROWD)
        return links[-1]

    yield make
    for link in links:
        link.store.close()


@pytest.fixture
def link(make_link):
    return make_link()


@pytest.fixture
def fighting(link):
    link.say("Mara", "!game mjmecha")
    link.say("Ann", "!play Kestrel")
    link.say("Bo", "!play Brigand")
    link.say("Mara", "!fight Kestrel vs Brigand")
    link.wait(30)
    return link
