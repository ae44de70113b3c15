"""`!help` and `!what`. Each leads to the other, since people cannot tell a term from a command."""

from collections.abc import Mapping
from contextlib import suppress

from ircbot.chat.call import Call, answer_aside
from ircbot.chat.command import Command, command
from ircbot.chat.glossary import Glossary
from ircbot.chat.router import Router, usage
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.refusal import Refusal
from ircbot.text import fold, series

#: Headings whose commands the first `!help` leaves out, so that it stays short.
_FURTHER_GROUPS = ("Missions", "Story", "Extras")


def help_command(router: Router) -> Command:
    @command(
        "help [TOPIC]",
        group="Table",
        example="roll",
        aliases=("commands",),
        looks=True,
        sheetless=True,
    )
    def help_(call: Call, *, topic: str = "") -> None:
        """Lists the commands, or explains one. It explains a term of the game too."""
        if text := fold(router.bare(topic)):
            answer_aside(call, *_about(router, call, text))
        elif call.speaker.is_relayed:  # The whole channel hears it.
            first_steps = _first_steps(router.games, call.table.transaction.game_id)
            answer_aside(call, first_steps, "Try !roll 2d6, !status or !help COMMAND.")
        else:
            answer_aside(call, *_overview(router, call.table.transaction.game_id))

    return help_


def what_command(router: Router) -> Command:
    @command("what [is/are] [a/an/the] TERM", group="Story", example="initiative", looks=True)
    def what(call: Call, *, term: str) -> str:
        """Explains a rule, perk, part, condition or choice of this channel's game."""
        term = fold(router.bare(term))
        glossary, game = _glossary(call), call.table.transaction.game_id
        if not glossary.exactly(term) and (found := router.here(term, game)):
            return f"!{found.name}: {found.summary}"
        return glossary.explain(term)

    return what


def _glossary(call: Call) -> Glossary:
    return Glossary(call.require_game(), call.sheets.shelf)


def _overview(router: Router, game: str) -> list[str]:
    groups = _groups(router, game)
    further = [name for name in _FURTHER_GROUPS if groups.pop(name, None) and game]
    more = series(f"!help {fold(name)}" for name in further)
    return [
        _first_steps(router.games, game),
        *(f"{group}: {' '.join(names)}." for group, names in groups.items()),
        "!help COMMAND explains one. Chain commands with a semicolon.",
        more and f"For more: {more}.",
    ]


def _groups(router: Router, game: str) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for found in router.commands(game):
        groups.setdefault(found.group, []).append(f"!{found.name}")
    return groups


def _about(router: Router, call: Call, text: str) -> list[str]:
    """A command of this channel comes first, then a term, then another game's command."""
    word, game = text.partition(" ")[0], call.table.transaction.game_id
    if found := router.here(text, game):
        return _explained(found)
    if text.title() in _FURTHER_GROUPS:
        names = _groups(router, game).get(text.title(), ())
        return [f"{text.title()}: {' '.join(names)}.", "!help COMMAND explains one."]
    glossary = _glossary(call) if game in router.games else None
    if glossary and (meaning := glossary.exactly(text)):
        return [meaning]
    try:
        return _explained(router.describable(word, game))
    except Refusal:
        with suppress(Refusal):
            if glossary:
                return [glossary.explain(text)]
        raise


def _explained(found: Command) -> list[str]:
    also = f"Also !{', !'.join(found.aliases)}." if found.aliases else ""
    return [found.summary, also, f"Usage: {usage(found)}"]


def _first_steps(games: Mapping[str, AnyGame], game: str) -> str:
    if game in games:
        return (
            f"This channel plays {games[game].title}. See !roster, take one with "
            "!play NAME, and the GM calls !fight A vs B. An order that gets no reply was accepted."
        )
    starts = series((f"!game {name}" for name in games), "or")
    return f"I roll dice and referee mecha fights. To begin as GM: {starts}." if games else ""
