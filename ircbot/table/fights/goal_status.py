"""A fight's goals, how they stand and what a boss has coming, as anyone may see them."""

from typing import Any, NamedTuple

from ircbot.engine import Fight, health_in_words
from ircbot.engine.kernel import bosses, goals, mission_rules
from ircbot.engine.kernel.conditions import Condition, goal_sentences, in_words, loss_of_a_foe
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.sheets.effects import effect_sentences
from ircbot.text import numbered, plural, series


class Standing(NamedTuple):
    """How one goal stands. It is met when `done` gets to `needed`."""

    words: str
    progress: str
    done: int
    needed: int

    def __str__(self) -> str:
        return f"{self.words} ({self.progress})" if self.progress else self.words


def goal_status(game: AnyGame, fight: Fight[Any]) -> list[str]:
    """Nothing, for a fight that has no goals."""
    if not (state := fight.mission_state):
        return []
    win, lose = (
        [str(standing(game, fight, one)) for one in way] for way in (state.win, state.lose)
    )
    return [*goal_sentences(win, lose, spares_a_foe=spares_a_foe(fight)), *in_force(fight)]


def standing(game: AnyGame, fight: Fight[Any], goal: Condition) -> Standing:
    if goal.kind == "round":
        done, needed = max(1, fight.round) - 1, goal.number - 1
    elif goal.kind == "hold":
        done, needed = goal.rounds_held, goal.number
    else:
        done, needed = goals.tally(game, fight, goal)
        needed += mission_rules.still_to_come(fight, goal)
    return Standing(in_words(goal), _progress(game, fight, goal, done, needed), done, needed)


def spares_a_foe(fight: Fight[Any]) -> bool:
    """Whether putting every foe out would lose it."""
    losses = mission_rules.state_of(fight).lose
    return bool(loss_of_a_foe(losses, mission_rules.only_foes(fight)))


def in_force(fight: Fight[Any]) -> list[str]:
    """A mission's effects, and the big attacks that are coming."""
    effects = mission_rules.state_of(fight).effects
    lasting = [one for one in effects if one.figures or not 0 < one.rounds < fight.round]
    return [*effect_sentences(lasting), *bosses.warnings(fight)]


def deadline(fight: Fight[Any]) -> str:
    """A word for a prompt, in the last two rounds before a goal's time is up."""
    state = fight.mission_state
    ends = [one.number for one in (*state.win, *state.lose) if one.kind == "round"] if state else []
    left = min(ends) - fight.round if ends else 0
    return {1: "This is the last round.", 2: "One more round follows this."}.get(left, "")


def _progress(game: AnyGame, fight: Fight[Any], goal: Condition, done: int, needed: int) -> str:
    if goal.kind == "round":
        to_go = needed - done
        return "" if fight.over or to_go <= 0 else f"in {plural(to_go, 'round')}"
    if goal.kind == "hold":
        rivals = [unit.name for unit in goals.contesting(game, fight, goal.place)]
        contest = f", contested by {series(numbered(rivals))}" if rivals else ""
        return f"{done} so far{contest}"
    units = goals.named(fight, goal)
    facts = [f"{done} of {needed}"] if needed > 1 else []
    if not units and goal.of_force and not fight.over:
        facts.append("not here yet")
    left = [unit for unit in units if not unit.out]
    if goal.kind == "escapes" and goal.place:
        facts.insert(0, f"by {goal.place}")
    if len(left) == 1 and done < needed:
        if goal.kind in ("out", "hurt"):
            facts += [] if facts else [f"now {health_in_words(game.health(fight, left[0]))}"]
        elif game.ground:
            facts.append(game.ground.how_far(fight, left[0], goal.place))
    return ", ".join(filter(None, facts))
