"""Whom a condition is about, whether it holds, and what that asks of a unit."""

from typing import Any, NamedTuple

from ircbot.engine.kernel.conditions import ALL_PLAYERS, ANY_PLAYER, Condition
from ircbot.engine.kernel.fight import ALLIES, Fight, MissionState, U, Unit
from ircbot.engine.kernel.game import AnyGame

ESCAPED = "escapes"
#: A unit is hurt once it has no more than this share left.
HURT = 0.5
#: How much more an autopilot wants to hit a unit that a goal turns on.
_QUARRY_WORTH = 4


class Intent(NamedTuple):
    """What the goals ask of one unit, for its autopilot."""

    #: Where it should go and then stay, or "".
    place: str = ""
    #: It is to drive the players from that place.
    contests: bool = False
    #: It is to leave the field, by that place if the game has one.
    escapes: bool = False
    #: The ids of the foes that it should go for.
    quarry: frozenset[int] = frozenset()
    #: Those of its own side that it should keep safe.
    wards: frozenset[int] = frozenset()
    #: The foes that it must not attack, since that could lose the fight.
    spared: frozenset[int] = frozenset()

    def weight(self, foe: Unit) -> int:
        """By what to multiply the worth of an attack on that foe."""
        return 0 if foe.id in self.spared else _QUARRY_WORTH if foe.id in self.quarry else 1

    def may_harm(self, unit: Unit, other: Unit) -> bool:
        """Whether that unit, whose intent this is, wants its attack to catch the other."""
        return other.side != unit.side and other.id not in self.spared

    def mark(self, foe: Unit) -> str:
        """What a prompt puts after that foe's name."""
        return "(to spare) " if foe.id in self.spared else "(the goal) " * (foe.id in self.quarry)

    def hunted(self, foes: list[U]) -> list[U]:
        """Those of the foes that it should move against, in their order."""
        if not (self.quarry or self.spared):
            return foes
        fair_game = [foe for foe in foes if foe.id not in self.spared]
        return [foe for foe in fair_game if foe.id in self.quarry] or fair_game


_NO_INTENT = Intent()


def intent_of(fight: Fight[Any], unit: Unit) -> Intent:
    if not (state := fight.mission_state):
        return _NO_INTENT
    ours, theirs = (state.win, state.lose) if unit.side == ALLIES else (state.lose, state.win)
    quarry, wards = _at_stake(fight, ours, theirs), _at_stake(fight, theirs, ours)
    if unit.winds_up_on is not None and not fight.units[unit.winds_up_on].out:
        quarry = frozenset([unit.winds_up_on]) if unit.big_attack_round == fight.round else quarry
    spared = _to_spare(fight, state) if unit.side == ALLIES else frozenset()
    # What brings a force is a secret, so it never steers a player.
    triggers = [] if is_player(fight, unit) else [arrival.when for arrival in state.waiting]
    for goal in (*ours, *triggers):
        if goal.kind in ("reaches", "escapes") and _names(fight, goal, unit):
            return Intent(goal.place, False, goal.kind == "escapes", quarry, wards, spared)
    held = next((goal.place for goal in state.win if goal.kind == "hold"), "")
    if unit.side != ALLIES:
        return Intent(held, bool(held), False, quarry, wards)
    return Intent(held if is_player(fight, unit) else "", False, False, quarry, wards, spared)


def players_intent(fight: Fight[Any], unit: Unit) -> Intent:
    """As a prompt may show it. What steers any other unit can be a secret."""
    return intent_of(fight, unit) if is_player(fight, unit) else _NO_INTENT


def _to_spare(fight: Fight[Any], state: MissionState[Any]) -> frozenset[int]:
    """Where it takes several to be out, all but the last of those can be fought."""
    spared: list[int] = []
    for loss in (one for one in state.lose if one.kind in ("out", "hurt")):
        units = named(fight, loss)
        margin = (loss.number or len(units)) - sum(bool(unit.out) for unit in units)
        if loss.kind == "hurt" or margin <= 1:
            spared += (unit.id for unit in units if unit.side != ALLIES)
    # One who must be hurt and not put out has to be attacked all the same.
    return frozenset(spared) - _at_stake(fight, state.win, []) if spared else frozenset()


def _at_stake(fight: Fight[Any], ours: list[Condition], theirs: list[Condition]) -> frozenset[int]:
    """The units that the side with the first goals must stop."""
    goals = [goal for goal in ours if goal.kind in ("out", "hurt")]
    goals += [goal for goal in theirs if goal.kind in ("reaches", "escapes")]
    return frozenset(
        [unit.id for goal in goals if not goal.is_about_players for unit in named(fight, goal)]
    )


def is_player(fight: Fight[Any], unit: Unit) -> bool:
    state = fight.mission_state
    return unit.side == ALLIES and not (state and unit.id in state.allies)


def players(fight: Fight[U]) -> list[U]:
    return [unit for unit in fight.units if is_player(fight, unit)]


def named(fight: Fight[U], condition: Condition) -> list[U]:
    """Those in the fight that it is about, whether or not they still stand."""
    if condition.is_about_players:
        return players(fight)
    who = condition.who
    units = [unit for unit in fight.units if unit.sheet == who or unit.name == who]
    return [unit for unit in units if not is_player(fight, unit)] if condition.of_force else units


def conditions_of(state: MissionState[Any]) -> list[Condition]:
    return [*state.win, *state.lose, *(arrival.when for arrival in state.waiting)]


def is_sought(fight: Fight[Any], unit: Unit) -> bool:
    """Whether a goal names it."""
    state = fight.mission_state
    return bool(state and any(_names(fight, goal, unit) for goal in (*state.win, *state.lose)))


def got_away(fight: Fight[Any], unit: Unit) -> bool:
    """It escaped, and a goal is about that. It then does not count as out."""
    state = fight.mission_state
    goals = (*state.win, *state.lose) if state and unit.out == ESCAPED else ()
    return any(goal.kind == "escapes" and _names(fight, goal, unit) for goal in goals)


def holds(game: AnyGame, fight: Fight[Any], condition: Condition, next_round: int) -> bool:
    """`next_round` is the one that is about to begin, or in mid-round the one that is on."""
    if condition.kind in ("start", "round"):
        return next_round >= max(1, condition.number)
    if condition.kind == "hold":
        return condition.rounds_held >= condition.number
    done, needed = tally(game, fight, condition)
    return done >= needed > 0


def tally(game: AnyGame, fight: Fight[Any], condition: Condition) -> tuple[int, int]:
    """Of how many units the condition is true, and how many it takes."""
    units = named(fight, condition)
    done = sum(_is_true_of(game, fight, condition, unit) for unit in units)
    if condition.who == ALL_PLAYERS and condition.kind in ("reaches", "escapes"):
        return done, sum(not unit.out or got_away(fight, unit) for unit in units)
    if condition.who == ALL_PLAYERS or (condition.kind == "out" and condition.who != ANY_PLAYER):
        return done, condition.number or len(units)
    return done, condition.number or 1


def is_hurt(game: AnyGame, fight: Fight[Any], unit: Unit) -> bool:
    return game.health(fight, unit) <= HURT


def is_held(game: AnyGame, fight: Fight[Any], place: str) -> bool:
    if not (ground := game.ground):
        return False
    players = (unit for unit in fight.standing() if is_player(fight, unit))
    held = any(ground.is_at(fight, unit, place) for unit in players)
    return held and not contesting(game, fight, place)


def contesting(game: AnyGame, fight: Fight[Any], place: str) -> list[Unit]:
    """The foes who keep the players from holding that place."""
    if not (ground := game.ground):
        return []
    contests = ground.contests or ground.is_at
    foes = (unit for unit in fight.standing() if unit.side != ALLIES)
    return [unit for unit in foes if contests(fight, unit, place)]


def _names(fight: Fight[Any], condition: Condition, unit: Unit) -> bool:
    if condition.is_about_players:
        return is_player(fight, unit)
    if condition.who not in (unit.name, unit.sheet):
        return False
    return not (condition.of_force and is_player(fight, unit))


def _is_true_of(game: AnyGame, fight: Fight[Any], condition: Condition, unit: Unit) -> bool:
    if condition.kind == "escapes":
        return unit.out == ESCAPED
    if condition.kind == "reaches":
        return not unit.out and bool(
            game.ground and game.ground.is_at(fight, unit, condition.place)
        )
    if unit.out:
        return not got_away(fight, unit)
    return condition.kind == "hurt" and is_hurt(game, fight, unit)
