"""Finds the command that a word means in a channel."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, lru_cache

from msgspec.structs import replace

from ircbot.chat.command import Command
from ircbot.chat.plugin import AnyPlugin, Games, Plugin
from ircbot.engine import Refusal, near_miss
from ircbot.table.people.network import Reply
from ircbot.text import excerpt, keyboard, series

_NAME = re.compile(r"([a-z]+)[.,?!:]*(?=[\s;0-9]|$)", re.IGNORECASE)
#: Other bots share the prefix, so only a very near miss is taken as meant for us.
_NEAR = 0.8


class Router:
    def __init__(
        self,
        plugins: Iterable[AnyPlugin],
        prefix: str,
        make_own: Callable[["Router"], Plugin] = lambda router: Plugin(),
    ) -> None:
        """The bot's own commands are made when a word is first found in no plugin."""
        self.prefix, self._make_own = prefix, make_own
        self.plugins = list(plugins)
        self.games = Games(self.plugins)
        self._of_game = {p.game_id: _CommandsByWord([p]) for p in self.plugins if p.game_id}
        self._common = _CommandsByWord(p for p in self.plugins if not p.game_id)
        self._plugin_words = {word for plugin in self.plugins for word in plugin.words}

    @cached_property
    def own(self) -> Plugin:
        return self._make_own(self)

    @cached_property
    def _own(self) -> "_CommandsByWord":
        return _CommandsByWord([self.own])

    @cached_property
    def _mention(self) -> re.Pattern[str]:
        words = map(re.escape, (*self._plugin_words, *self._own))
        return re.compile(rf"(?<!\w)!(?=(?:{'|'.join(words)})\b)")

    def without_prefix(self, text: str) -> str | None:
        """The line after its prefix, or None if it has none."""
        head, line = text[: len(self.prefix)], text[len(self.prefix) :]
        same = head == self.prefix or keyboard(head).lower() == self.prefix.lower()
        return line if same else None

    def bare(self, text: str) -> str:
        """For where the prefix is optional."""
        return self.without_prefix(text) or text

    def knows(self, line: str) -> bool:
        word = first_word(line)[0]
        return word in self._plugin_words or (bool(word) and word in self._own)

    def is_order(self, line: str, game: str) -> bool:
        command = self.here(first_word(line)[0], game)
        return command is not None and command.gives_orders

    def suggestion(self, line: str, game: str) -> str | None:
        word = first_word(line)[0]
        words = (
            {*self._common, *self._of_game[game]} if game in self._of_game else self._plugin_words
        )
        close = len(word) > 2 and near_miss(word, {*words, *self._own}, _NEAR)
        return f"Did you mean !{close}?" if close else None

    def guessed(self, line: str, game: str) -> str | None:
        """The command that a player has guessed at, or typed after a space as a phone does."""
        word = first_word(line.strip())[0]
        if command := self.here(word, game):
            return word if word == command.name else None
        return next((one.name for one in self.commands(game) if word in one.guesses), None)

    def commands(self, game: str) -> list[Command]:
        """Those that work in a channel that plays the game, or none."""
        found = (self.here(word, game) for word in self._in_order(game))
        return list(dict.fromkeys(filter(None, found)))

    def find(self, word: str, game: str) -> Command:
        if command := self.here(word, game):
            return command
        owners = [name for name, commands in self._of_game.items() if word in commands]
        if not owners:
            hint = self.suggestion(word, game) or "!help commands lists them."
            raise Refusal(f"There is no command {excerpt(word)}. {hint}")
        for command in self._of_game[game].values() if game in self._of_game else ():
            if f"[{word} " in command.usage:
                raise Refusal(f"Here, {word} is part of a command: {usage(command)}")
        if game:
            raise Refusal(f"!{word} belongs to {series(owners)}, and this channel plays {game}.")
        how = f"Type !start {owners[0]}, or to be the GM: !game {owners[0]}"
        raise Refusal(f"This channel has no game yet. {how}")

    def describable(self, word: str, game: str) -> Command:
        """As `find`, but help may also tell of a game that is not being played."""
        elsewhere = (commands[word] for commands in self._of_game.values() if word in commands)
        return self.here(word, game) or next(elsewhere, None) or self.find(word, game)

    def with_own_prefix(self, text: str) -> str:
        """Our messages are written with `!`, and shown with the prefix in use."""
        return text if self.prefix == "!" else self._mention.sub(lambda _: self.prefix, text)

    def with_own_prefix_in(self, reply: Reply) -> Reply:
        own = self.with_own_prefix
        entries = [
            replace(
                e,
                text=own(e.text),
                brief=e.brief and own(e.brief),
                spoken=e.spoken and own(e.spoken),
            )
            for e in reply.entries
        ]
        return reply._replace(entries=entries)

    def here(self, word: str, game: str) -> Command | None:
        """The game's own command comes first, then another plugin's, and then the bot's."""
        of_game = self._of_game.get(game, _NONE).get(word)
        found = of_game or self._common.get(word) or self._own.get(word)
        if found or game:
            return found
        anywhere = (commands.get(word) for commands in self._of_game.values())
        return next((one for one in anywhere if one and one.sheetless), None)

    def _in_order(self, game: str) -> list[str]:
        games = [table for name, table in self._of_game.items() if game in ("", name)]
        return [word for commands in (*games, self._own, self._common) for word in commands]


def usage(command: Command) -> str:
    example = f" Example: !{command.name} {command.example}" if command.example else ""
    return f"!{command.name} {command.usage}".strip() + f".{example}"


class _CommandsByWord(Mapping[str, Command]):
    """Of two plugins with one word, the later has it. One is loaded only when it is looked up."""

    def __init__(self, plugins: Iterable[AnyPlugin]) -> None:
        self._owners = {word: plugin for plugin in plugins for word in plugin.words}
        self._found: dict[str, Command] = {}

    def __getitem__(self, word: str) -> Command:
        if word not in self._found:
            self._found[word] = next(c for c in self._owners[word].commands if word in c.words)
        return self._found[word]

    def __contains__(self, word: object) -> bool:
        return word in self._owners

    def __iter__(self) -> Iterator[str]:
        return iter(self._owners)

    def __len__(self) -> int:
        return len(self._owners)


_NONE = _CommandsByWord([])


def is_typeable(word: str) -> bool:
    return first_word(word) == (word, "") and bool(word)


@lru_cache(maxsize=64)  # A line is looked at several times on its way to its command.
def first_word(line: str) -> tuple[str, str]:
    match = _NAME.match(keyboard(line))
    return (match[1].lower(), line[match.end() :]) if match else ("", line)
