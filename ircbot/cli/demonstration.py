"""`ircbot demo`: a server, the real bot and a terminal client, on a store that is thrown away."""

import tempfile
import threading
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import click

from ircbot.cli.board import has_web_extra
from ircbot.cli.context import Site
from ircbot.cli.sheets import store_samples
from ircbot.config import Config
from ircbot.engine.refusal import Refusal
from ircbot.net.bot import Bot
from ircbot.net.demo_server import DemoServer
from ircbot.net.terminal import Terminal
from ircbot.store import Change, Store

_WELCOME = """\
You are Guest, in {channel} with {bot}. Other IRC clients can join at 127.0.0.1 port {port}.
Nothing here is kept. Start a line with /msg to say it in private; Ctrl-D ends the demo.

To fly a campaign with no GM, type these, one at a time:
  !start
  !ready

The bot says what comes next, and !help says what you can do now.
"""
_HINT = "The bot hears only lines that start with !. Type !start, and then !ready. !help says more."
#: What someone types who has not yet learnt that.
_GREETINGS = ("", "hello", "hi", "hey", "help", "start", "join", "ready", "play")


def demonstrate(site: Site, port: int | None, lines: Iterable[str]) -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, _listen(port) as server:
        threading.Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
        channel = site.config.first_channel
        config = Config(port=server.port, channels={channel: ""}, send_interval=0)
        with Store(Path(folder, "demo.db")) as store:
            _stock(site, store)
            if has_web_extra():
                config = replace(config, web_port=_serve_board(site, store.path))
            bot = Bot(replace(config, prefix=site.config.prefix), store, site.plugins)
            running = threading.Thread(target=_serve, args=(bot, store))
            running.start()
            try:
                _chat(site, config, lines)
            finally:
                bot.stop()
                running.join()
                server.shutdown()


def _listen(port: int | None) -> DemoServer:
    try:
        return DemoServer(Config.port if port is None else port)
    except OSError as error:
        if port is None:
            return DemoServer(0)
        raise Refusal(f"Cannot listen on port {port}: {error.strerror}.") from error


def _stock(site: Site, store: Store) -> None:
    """The samples, and copies of any sheets in the user's own library."""
    if site.config.database.exists():
        library = site.store.sheets(channel="")
        store.commit(Change(library={sheet.key: sheet for sheet in library}))
    store_samples(site, store)


def _serve_board(site: Site, path: Path) -> int:
    """Returns its port. It ends with the demo."""
    from ircbot.web.server import create_app, listen

    with Store(path) as store:
        server, port = listen(create_app(store, site.games), Config.web_host, 0)
    threading.Thread(target=server.run, daemon=True).start()
    return port


def _serve(bot: Bot, store: Store) -> None:
    with store:  # Each thread has a connection of its own to close.
        bot.run()


def _chat(site: Site, config: Config, lines: Iterable[str]) -> None:
    terminal = Terminal(config.port, "Guest", config.first_channel, config.nick, click.echo)
    if not terminal.wait_for_bot():
        raise Refusal("The bot did not reach the demo's channel.")
    welcome = _WELCOME.format(channel=config.first_channel, bot=config.nick, port=config.port)
    if has_web_extra():
        welcome += "!board opens a page that follows the fight.\n"
    click.echo(welcome.replace("!", site.config.prefix))
    for line in lines:
        terminal.say(line)
        if _is_a_greeting(line):
            click.echo(_HINT.replace("!", site.config.prefix))
    terminal.finish()


def _is_a_greeting(line: str) -> bool:
    first, *_ = line.split() or [""]
    return first.lower().rstrip(".,?!") in _GREETINGS and (first[:1].isalpha() or first == "?")
