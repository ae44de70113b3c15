"""A fight's goals and how they stand, as anyone may see them."""

from typing import Any, NamedTuple

from ircbot.engine.kernel import goals
from ircbot.engine.kernel.conditions import Condition
from ircbot.engine.kernel.fight import Fight
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.health import health_in_words
from ircbot.text import plural, series


class GoalStatus(NamedTuple):
    #: "" for a fight that is no mission.
    mission: str
    win: list[str]
    lose: list[str]

    def sentences(self) -> list[str]:
        return goal_sentences(self.win, self.lose)


def goal_status(game: AnyGame, fight: Fight[Any]) -> GoalStatus | None:
    if not (state := fight.mission_state):
        return None

    def shown(goal: Condition) -> str:
        progress = _progress(game, fight, goal)
        words = "the GM says so" if goal.kind == "gm" else str(goal)
        return f"{words} ({progress})" if progress else words

    win = [*map(shown, state.win), "every foe out"]
    return GoalStatus(state.name, win, [*map(shown, state.lose), "every player out"])


def goal_sentences(win: list[str], lose: list[str]) -> list[str]:
    return [f"To win: {series(win, 'or')}.", f"Lost on: {series(lose, 'or')}."]


def _progress(game: AnyGame, fight: Fight[Any], goal: Condition) -> str:
    if goal.kind == "round":
        to_go = goal.number - max(1, fight.round)
        return "" if fight.over or to_go <= 0 else f"in {plural(to_go, 'round')}"
    if goal.kind == "hold":
        return f"{goal.rounds_held} so far"
    if not (units := goals.named(fight, goal)):
        return ""
    done, needed = goals.tally(game, fight, goal)
    facts = [f"{done} of {needed}"] if needed > 1 else []
    standing = [unit for unit in units if not unit.out]
    if goal.kind == "escapes" and goal.place:
        facts.insert(0, f"by {goal.place}")
    if len(standing) == 1 and done < needed:
        if goal.kind in ("out", "hurt"):
            facts += [] if facts else [health_in_words(game.health(fight, standing[0]))]
        elif game.ground:
            facts.append(game.ground.how_far(fight, standing[0], goal.place))
    return ", ".join(filter(None, facts))
