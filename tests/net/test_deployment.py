"""The manual's nginx block, and the systemd units."""

import configparser
import http.client
import ssl
import threading
from pathlib import Path
from urllib.parse import urlencode

import pytest

from ircbot.sheets.files import MAX_FILE_BYTES
from ircbot.store import Store
from ircbot.web.server import create_app, listen
from tests.net.conftest import started
from tests.support import servers
from tests.support.table import GAMES, NOW

UNITS = sorted((Path(__file__).parents[2] / "deploy").glob("*.service"))


def ask(proxy, method, path, body=None):
    trusting = ssl.create_default_context(cafile=proxy.folder / "proxy.pem")
    link = http.client.HTTPSConnection("localhost", proxy.port, context=trusting)
    link.request(method, path, body, {"Content-Type": "application/x-www-form-urlencoded"})
    response = link.getresponse()
    answer = response.status, response.read().decode()
    link.close()
    return answer


def logged(proxy):
    assert ask(proxy, "GET", "/elsewhere")[0] == 404  # It logs requests in order.
    servers.wait_until(lambda: "elsewhere" in (proxy.folder / "access.log").read_text(), "the log")
    return "".join(log.read_text() for log in proxy.folder.glob("*.log"))


def test_nginx_passes_the_largest_upload_and_logs_no_address(sampled, tmp_path):
    table = sampled()
    token = table.say("<Mara> !prep").rpartition("/")[2]
    sheet = 'game = "mjmecha"\n[[npc]]\nname = "Clerk"\n'.ljust(MAX_FILE_BYTES, "x").replace("x", "#", 1)  # fmt: skip
    with Store(table.path) as store:
        server, port = listen(create_app(store, GAMES, now=lambda: NOW), "127.0.0.1", 0)
        threading.Thread(target=server.run, daemon=True).start()
        with started(servers.nginx, tmp_path, port) as proxy:
            status, page = ask(proxy, "POST", f"/mecha/prep/{token}", urlencode({"text": sheet}))
            assert (status, "Clerk" in page) == (200, True)
            status, page = ask(proxy, "POST", f"/mecha/prep/{token}", "text=" + "x" * 5_000_000)
            assert (status, "Send at most" in page) == (413, True)
            assert token not in logged(proxy)


def test_nginx_logs_no_address_while_the_pages_are_down(tmp_path):
    with started(servers.nginx, tmp_path, servers.free_port()) as proxy:
        assert ask(proxy, "GET", "/mecha/board/5ec2e7")[0] == 502
        assert "5ec2e7" not in logged(proxy)


def test_a_page_that_fails_is_logged_without_its_address(table, monkeypatch, caplog):
    monkeypatch.setattr(table.store, "address", lambda page, token: 1 / 0)
    assert create_app(table.store, GAMES).test_client().get("/board/5ec2e7").status_code == 500
    assert "ZeroDivisionError" in caplog.text
    assert "5ec2e7" not in caplog.text


@pytest.mark.parametrize(("unit", "command"), list(zip(UNITS, ["web", "run"], strict=True)))
def test_both_units_keep_one_store_to_one_user(cli, unit, command):
    (parser := configparser.ConfigParser()).read(unit, encoding="utf-8")
    service = parser["Service"]
    _, *arguments = service["ExecStart"].split()
    assert arguments == ["--config", f"/var/lib/{service['StateDirectory']}/config.ini", command]
    assert f"{command} [OPTIONS]" in cli(*arguments, "--help")
    assert (service["User"], service["UMask"]) == ("mecha-ircbot", "0077")
