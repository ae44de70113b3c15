"""Pieces of policies that several games use."""

from operator import gt, lt

from benchmarks.play.arena import Policy, without
from ircbot.engine import Area, EndTurn, Guard, distance


def with_orders(orders_of, kind, change):
    """The same policy, with each order of that kind put through `change`."""

    def orders(battle, unit):
        given = orders_of(battle, unit)
        return [change(battle, unit, one) if isinstance(one, kind) else one for one in given]

    return orders


def guarding(orders_of):
    """The first of a pair guards the second throughout; and the other way round."""

    def policy(name, is_guard):
        def orders(battle, unit):
            allies = battle.allies(unit)
            if allies and is_guard(unit.id, allies[0].id) and unit.guards_unit != allies[0].id:
                return [Guard(allies[0].id)]
            return orders_of(battle, unit)

        return Policy(name, orders, weights=without("guard").weights)

    return policy("the first always guards", lt), policy("the second always guards", gt)


def lazy_on_a_grid(first_attack, move, steps_of, can_attack_from):
    """It attacks the nearest foe, and moves no further than it takes to do so."""

    def orders(battle, unit):
        if not (foes := battle.nearest_foes(unit)):
            return [EndTurn()]
        if attack := first_attack(battle, unit, foes[0]):
            return [attack]
        if unit.moved:
            return [
                next(filter(None, (first_attack(battle, unit, one) for one in foes)), EndTurn())
            ]
        reach, foe = battle.reach(unit, steps_of(unit)), foes[0]
        near_enough = (
            at
            for at in reach
            if can_attack_from(unit, distance(at, foe.at)) and battle.sees(at, foe.at)
        )
        square = next(near_enough, None) or min(
            reach, key=lambda at: battle.walk(at, Area(foe.at, foe.at))
        )
        return [move(square)] if square != unit.at else [EndTurn()]

    return orders
