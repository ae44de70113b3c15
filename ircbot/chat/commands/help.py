"""`!help` and `!what`. Each leads to the other, since people cannot tell a term from a command."""

from contextlib import suppress

from ircbot.chat.call import Call, answer_aside
from ircbot.chat.command import Command, command
from ircbot.chat.commands.guidance import what_now
from ircbot.chat.glossary import Glossary
from ircbot.chat.router import Router, usage
from ircbot.engine.refusal import Refusal
from ircbot.text import fold


def help_command(router: Router) -> Command:
    @command("help [TOPIC]", group="Playing", example="roll", looks=True, sheetless=True)
    def help_(call: Call, *, topic: str = "") -> None:
        """Says what you can do now. It also explains a command, a subject or a term of the game,
        and !help commands lists every command."""
        if text := fold(router.bare(topic)):
            answer_aside(call, *_about(router, call, text))
        else:
            answer_aside(call, *what_now(call), "!help commands lists everything.")

    return help_


def commands_command(router: Router) -> Command:
    @command("commands", group="Playing", looks=True, sheetless=True)
    def commands(call: Call) -> None:
        """Lists every command, by subject."""
        answer_aside(call, *_every_command(router, call.table.transaction.game_id))

    return commands


def what_command(router: Router) -> Command:
    @command("what [is/are] [a/an/the] TERM", group="Playing", example="initiative", looks=True)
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


def _every_command(router: Router, game: str) -> list[str]:
    return [
        *_lists(router, game).values(),
        "!help COMMAND explains one. Chain them with a semicolon.",
    ]


def _lists(router: Router, game: str) -> dict[str, str]:
    """By subject, with the players' first."""
    subjects: dict[str, list[str]] = {"Playing": [], "Orders": [], "Pilots": []}
    for found in router.commands(game):
        subjects.setdefault(found.group, []).append(f"!{found.name}")
    return {fold(name): f"{name}: {' '.join(names)}." for name, names in subjects.items() if names}


def _about(router: Router, call: Call, text: str) -> list[str]:
    """A command of this channel comes first, then a term, then another game's command."""
    word, game = text.partition(" ")[0], call.table.transaction.game_id
    if text in ("commands", "all"):
        return _every_command(router, game)
    listed, found = _lists(router, game).get(text, ""), router.here(text, game)
    if listed or found:
        return [*(_explained(found) if found else ()), listed]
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
