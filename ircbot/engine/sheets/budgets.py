"""What a fighter may spend, and whether a change keeps to that."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ircbot.engine.refusal import Refusal


class OverBudget(Refusal):
    """It does not bind a GM's own sheet, which becomes `unlimited`."""


class Budget(NamedTuple):
    """Points to spend; or, with a `rule`, a cap on one thing."""

    #: As it is written after a number, such as `weapon points`.
    name: str
    spent: int
    limit: int
    #: Refuses a change that passes the cap. A cap is not shown until it is passed.
    rule: str = ""

    @property
    def left(self) -> int:
        return self.limit - self.spent

    @property
    def excess(self) -> int:
        return max(0, -self.left)

    def amount(self, count: int) -> str:
        return f"{count} {self.name.removesuffix('s') if count == 1 else self.name}"


def check_budgets(name: str, budgets: Iterable[Budget], before: Sequence[Budget] = ()) -> None:
    """Refuses a change that takes that fighter over a budget, or further over one."""
    earlier = {one.name: one for one in before}
    for budget in budgets:
        was = earlier.get(budget.name, budget._replace(spent=0))
        if budget.excess <= was.excess:
            continue
        has = f"is {was.excess} over already" if was.excess else f"has {was.left} left"
        price = budget.amount(was.left - budget.left)
        raise OverBudget(budget.rule or f"That costs {price}, and {name} {has}.")
