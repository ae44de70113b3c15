"""What the subcommands share. Each part is opened only by those that need it."""

from collections.abc import Callable
from functools import cached_property, wraps
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ircbot.chat.plugin import AnyPlugin, games_of
from ircbot.config import Config, read_config
from ircbot.engine import Refusal, Rules, Shelf, find
from ircbot.engine.kernel.game import AnyGame
from ircbot.referee.discovery import load_plugins
from ircbot.store import Store
from ircbot.store.copying import snapshot
from ircbot.store.files import close_to_others
from ircbot.table.contents.state import decode_table
from ircbot.text import channel_name

# A running bot reads no sheet file, and so does not hold that code in memory.
if TYPE_CHECKING:
    from ircbot.sheets.collection import Collection
    from ircbot.sheets.files import Placed


class Site:
    def __init__(self, config_path: Path | None, ctx: click.Context) -> None:
        self.config_path = config_path
        self._ctx = ctx
        #: The command changes nothing, and so needs no right to write.
        self.only_reads = False

    @cached_property
    def config(self) -> Config:
        return read_config(self.config_path)

    @cached_property
    def plugins(self) -> list[AnyPlugin]:
        return load_plugins(
            self.config.plugins, lambda fault: click.echo(f"Warning: {fault}", err=True)
        )

    @cached_property
    def games(self) -> dict[str, AnyGame]:
        return games_of(self.plugins)

    @cached_property
    def store(self) -> Store:
        opened = snapshot if self.only_reads and self.config.database.exists() else Store
        return self._ctx.with_resource(opened(self.config.database))

    @cached_property
    def collection(self) -> "Collection":
        return self.collection_in(self.store)

    def collection_in(self, store: Store) -> "Collection":
        from ircbot.sheets.collection import Collection

        def rules(channel: str, game: AnyGame) -> Rules:
            campaign = decode_table(store.state(channel)[1]).campaigns.get(game.id)
            return campaign.rules if campaign else {}

        return Collection(store, self.games, rules)

    def samples(self) -> list["Placed"]:
        """Those of every game. One plugin's bad samples cost the others nothing."""
        from ircbot.sheets.files import read_samples
        from ircbot.sheets.merging import checked

        sheets: list[Placed] = []
        for plugin in self.plugins:
            try:
                if game := plugin.game:
                    checked(game, samples := read_samples(game), Shelf((), game.rules({})))
                    sheets += samples
            except Refusal as refusal:
                warning = f"Warning: The plugin {plugin.name}'s samples are left out: {refusal}"
                click.echo(warning, err=True)
        return sheets

    def game_id(self, text: str | None) -> str:
        return find(text, self.games, "game").id if text else ""


def keep_output_private() -> None:
    """A shell makes the file after `>` readable by all. Call it before printing a secret."""
    close_to_others(Path("/dev/stdout"))


def _read_channel(ctx: click.Context, param: click.Parameter, text: str | None) -> str | None:
    """A shell takes `#` for a comment, so it may be left off. "" is the library."""
    try:
        return text and channel_name(text if text[0] in "#&+!" else f"#{text}")
    except ValueError as error:
        raise click.BadParameter(str(error)) from error


pass_site = click.make_pass_decorator(Site)


def pass_site_to_read(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def reading(site: Site, /, *arguments: object, **options: object) -> None:
        site.only_reads = True
        command(site, *arguments, **options)

    return pass_site(reading)


game_option = click.option("--game", metavar="ID", help="The game, where there is a doubt.")
channel_option = click.option(
    "--channel", metavar="C", callback=_read_channel, help="A channel's sheets, not the library's."
)
channel_argument = click.argument("channel", required=False, callback=_read_channel)
