"""A fight's goals, how they stand and what a boss has coming, as anyone may see them."""

from typing import Any

from ircbot.engine import Fight, health_in_words
from ircbot.engine.kernel import bosses, goals, mission_rules
from ircbot.engine.kernel.conditions import Condition, goal_sentences, in_words, loss_of_a_foe
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.sheets.effects import effect_sentences
from ircbot.text import numbered, plural, series


def goal_status(game: AnyGame, fight: Fight[Any]) -> list[str]:
    """Nothing, for a fight that has no goals."""
    if not (state := fight.mission_state):
        return []

    def shown(goal: Condition) -> str:
        words, progress = in_words(goal), _progress(game, fight, goal)
        return f"{words} ({progress})" if progress else words

    win, lose = (list(map(shown, way)) for way in (state.win, state.lose))
    spares_a_foe = bool(loss_of_a_foe(state.lose, mission_rules.only_foes(fight)))
    effects = [one for one in state.effects if one.figures or not 0 < one.rounds < fight.round]
    return [
        *goal_sentences(win, lose, spares_a_foe=spares_a_foe),
        *effect_sentences(effects),
        *bosses.warnings(fight),
    ]


def deadline(fight: Fight[Any]) -> str:
    """A word for a prompt, in the last two rounds before a goal's time is up."""
    state = fight.mission_state
    ends = [one.number for one in (*state.win, *state.lose) if one.kind == "round"] if state else []
    left = min(ends) - fight.round if ends else 0
    return {1: "This is the last round.", 2: "One more round follows this."}.get(left, "")


def _progress(game: AnyGame, fight: Fight[Any], goal: Condition) -> str:
    if goal.kind == "round":
        to_go = goal.number - max(1, fight.round)
        return "" if fight.over or to_go <= 0 else f"in {plural(to_go, 'round')}"
    if goal.kind == "hold":
        rivals = [unit.name for unit in goals.contesting(game, fight, goal.place)]
        contest = f", contested by {series(numbered(rivals))}" if rivals else ""
        return f"{goal.rounds_held} so far{contest}"
    units, (done, needed) = goals.named(fight, goal), goals.tally(game, fight, goal)
    needed += mission_rules.still_to_come(fight, goal)
    facts = [f"{done} of {needed}"] if needed > 1 else []
    if not units and goal.of_force and not fight.over:
        facts.append("not here yet")
    standing = [unit for unit in units if not unit.out]
    if goal.kind == "escapes" and goal.place:
        facts.insert(0, f"by {goal.place}")
    if len(standing) == 1 and done < needed:
        if goal.kind in ("out", "hurt"):
            facts += [] if facts else [f"now {health_in_words(game.health(fight, standing[0]))}"]
        elif game.ground:
            facts.append(game.ground.how_far(fight, standing[0], goal.place))
    return ", ".join(filter(None, facts))
