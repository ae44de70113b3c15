"""Dice and lines of commands that a person keeps under a name."""

import re

from ircbot.engine import Refusal, by_name, fold, unknown
from ircbot.engine.parsing.dice_text import has_dice
from ircbot.table.actor import Actor
from ircbot.table.contents.things import Macro
from ircbot.table.facts import Fact, Facts
from ircbot.table.operation import operation
from ircbot.text import excerpt

MAX_MACROS, MAX_MACRO = 30, 300


def macros_of(actor: Actor) -> dict[str, Macro]:
    own = actor.table.transaction.all(Macro, f"{actor.me}:")
    return by_name(sorted(own, key=lambda one: one.id))


def macro_named(actor: Actor, word: str) -> Macro:
    if not (macro := macros_of(actor).get(fold(word).strip("!"))):
        raise Refusal(unknown(word, macros_of(actor), "macro"))
    return macro


@operation()
def store_macro(actor: Actor, word: str, text: str) -> Facts:
    """Stores dice or a line of commands under a name of yours, for this channel. Then !gun runs it,
    and !roll gun+1 adds to it. $1 stands for the first word that you type after its name."""
    name, text, macros = fold(word).strip("!"), text.removeprefix("!"), macros_of(actor)
    is_command = actor.table.services.is_command
    if not re.fullmatch("[a-z]{2,20}", name) or name in ("df", "again"):
        raise Refusal(f"A macro's name is one word of 2 to 20 letters, and not {excerpt(name)}.")
    if is_command(name):
        raise Refusal(f"!{name} is a command. Choose another name.")
    if len(text) > MAX_MACRO:
        raise Refusal(f"A macro holds at most {MAX_MACRO} characters.")
    if name not in macros and len(macros) >= MAX_MACROS:
        raise Refusal(f"You can keep {MAX_MACROS} macros here. See !macro NAME delete.")
    is_roll = has_dice(re.sub(r"(?<=[dD])[ $]", "", text))  # As in `2 d 6`, and `d$1`.
    if not (is_command(text) or is_roll or re.split("[^a-z]", fold(text))[0] in macros):
        raise Refusal(f"A macro starts with dice or a command, and {excerpt(text)} does not.")
    actor.table.transaction.put(macro := Macro(id=f"{actor.me}:{name}", name=name, text=text))
    kind = "macro_replaced" if name in macros else "macro_stored"
    yield Fact(kind, "asker", macro=macro, old=macros.get(name))


@operation()
def delete_macro(actor: Actor, word: str) -> Facts:
    actor.table.transaction.remove(macro := macro_named(actor, word))
    yield Fact("macro_deleted", "asker", macro=macro)
