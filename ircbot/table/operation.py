"""An operation, and the one way to perform it: for chat, a page, the command line or the clock."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, Concatenate, Generic, NamedTuple, ParamSpec

from ircbot.engine.refusal import Refusal
from ircbot.table.actor import Actor, Who
from ircbot.table.facts import Fact

P = ParamSpec("P")


@dataclass(frozen=True)
class Declared(Generic[P]):
    """One kind of operation. Calling it does nothing but give an `Operation` to `perform`."""

    run: Callable[Concatenate[Any, P], Iterable[Fact] | None]
    who: Who = Who.ANYONE
    #: Ends the refusal `Only the GM can`.
    deed: str = ""
    #: It changes nothing, so a side channel may ask for it.
    looks: bool = False
    #: It sees all that its actor may know, and is answered in private wherever it is asked for.
    private: bool = False
    #: What the same words ask for at a table with no GM.
    without_gm: "Declared[...] | None" = None

    def or_without_gm(self, other: "Declared[...]") -> "Declared[P]":
        return replace(self, without_gm=other)

    def at_table_of(self, actor: Actor) -> "Declared[...]":
        return self.without_gm if self.without_gm and actor.table.state.runs_itself else self

    def __call__(self, *arguments: P.args, **named: P.kwargs) -> "Operation":
        return Operation(self, lambda actor: self.run(actor, *arguments, **named))

    def admit(self, actor: Actor) -> None:
        """Refuses unless the actor may do it. Chat asks this before it looks any name up."""
        if actor.from_side_channel and not self.looks:
            raise Refusal(f"From here you can only look. The table is in {actor.channel}.")
        actor.require(self.who, self.deed)
        actor.discretion.in_private |= self.private


class Operation(NamedTuple):
    declared: Declared[...]
    run: Callable[[Actor], Iterable[Fact] | None]


def operation(
    who: Who = Who.ANYONE, deed: str = "", *, looks: bool = False, private: bool = False
) -> Callable[[Callable[Concatenate[Actor, P], Iterable[Fact] | None]], Declared[P]]:
    """Declares a function of an actor and typed arguments, which yields facts."""
    return lambda run: Declared(run, who, deed, looks, private)


def perform(actor: Actor, asked: Operation) -> list[Fact]:
    """Each fact is told as it is yielded, to those who may hear it then."""
    asked.declared.admit(actor)
    actor.table.has_acted |= not asked.declared.looks
    facts = []
    for fact in asked.run(actor) or ():
        actor.tell(fact)
        facts.append(fact)
    return facts
