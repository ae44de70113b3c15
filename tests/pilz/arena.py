"""Ann's Gun fires at Bo's Dummy. Their traits are equal, so the dice alone decide."""

TRAITS = dict.fromkeys(("weapons", "piloting", "operating", "engineering"), 3)
BODY = [
    {"name": "head", "slots": 1},
    {"name": "torso", "slots": 6},
    {"name": "arm", "slots": 1},
    {"name": "legs", "slots": 2},
]
HEAD, TORSO, ARM, LEGS = 1, 2, 8, 9


def pool(successes):
    return [7] * successes + [6] * (10 - successes)


HIT, MISS = pool(5) + pool(4), pool(4) + pool(4)


def taken(table, name="Dummy"):
    parts = table.unit(name).locations
    return {at.name: total for at in parts if (total := at.full_armour - at.armour + at.damage)}
