"""What a mecha's pilot can be awarded, and spending it on traits."""

from ircbot.engine import Award, Dice, Refusal, Shelf, plural
from ircbot_plugins.pilz.sheets.building import earned_combat_points
from ircbot_plugins.pilz.sheets.tables import HOUSE
from ircbot_plugins.pilz.sheets.types import MINOR, MOST_EARNED, MOST_MINOR, MOST_PRIMARY, Mecha


def train(mecha: Mecha, trait: str) -> None:
    """Raises it by one."""
    is_minor = trait in MINOR
    price = HOUSE["points_for_a_minor_trait"] if is_minor else 1
    if getattr(mecha, trait) >= (most := MOST_MINOR if is_minor else MOST_PRIMARY):
        raise Refusal(f"{trait.title()} stops at {most}.")
    if price > mecha.trait_points:
        takes = f"{trait.title()} takes {plural(price, 'trait point')}"
        raise Refusal(f"{takes}, and {mecha.name} has {mecha.trait_points}.")
    mecha.trait_points -= price
    mecha.trained[trait] = mecha.trained.get(trait, 0) + 1
    setattr(mecha, trait, getattr(mecha, trait) + 1)


def _give_trait_points(mecha: Mecha, amount: int, shelf: Shelf, dice: Dice) -> str:
    mecha.trait_points = min(MOST_EARNED, mecha.trait_points + amount)
    return f"Spend them with !train: a minor trait takes {HOUSE['points_for_a_minor_trait']}."


def _give_lessons(mecha: Mecha, amount: int, shelf: Shelf, dice: Dice) -> str:
    """A trait point changes a mecha so much that a season has to pay in parts of one."""
    needed = HOUSE["lessons_for_a_trait_point"]
    points, mecha.lessons = divmod(mecha.lessons + amount, needed)
    if not points:
        return f"That makes {mecha.lessons} of the {needed} for a trait point."
    mecha.trait_points = min(MOST_EARNED, mecha.trait_points + points)
    return f"That makes {plural(points, 'trait point')}, to spend with !train."


def _give_weapon_points(mecha: Mecha, amount: int, shelf: Shelf, dice: Dice) -> str:
    before = earned_combat_points(mecha)
    mecha.earned_weapon_points = min(MOST_EARNED, mecha.earned_weapon_points + amount)
    gained = earned_combat_points(mecha) - before
    more = f"That brings {plural(gained, 'combat point')} too. " if gained else ""
    return f"{more}See what they buy with !shop."


AWARDS = (
    Award("trait point", "trait points", 10, _give_trait_points),
    Award("weapon point", "weapon points", 100, _give_weapon_points),
    Award("lesson", "lessons", 20, _give_lessons),
)
