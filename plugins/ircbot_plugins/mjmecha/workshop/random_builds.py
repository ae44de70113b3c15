"""A machine that can fight and that its pilot can bear, chosen by dice within any budget."""

from ircbot.engine import Dice, Refusal, Shelf
from ircbot_plugins.mjmecha.rules import modifiers
from ircbot_plugins.mjmecha.rules.state import Unit
from ircbot_plugins.mjmecha.sheets import hangar, legality
from ircbot_plugins.mjmecha.sheets.catalogue import catalogue
from ircbot_plugins.mjmecha.sheets.machine import assemble
from ircbot_plugins.mjmecha.sheets.types import CataloguePart, Mecha, Pilot

#: What it buys, in turn, with the share of what is left that each should take at most. For the
#: first few it pays more if it must.
_BASICS = (("core", 0.3), ("arm", 0.1), ("gun", 0.25), ("legs", 0.35))
_EXTRAS = (
    ("head", 0.35), ("arm", 0.25), ("blade", 0.3),
    *[("system", 0.6), ("system", 0.6), ("gun", 0.5), ("pod", 0.1)] * 3,
)  # fmt: skip
#: It chooses among so many of the dearest that it can afford.
_CHOICES = 3


def random_parts(pilot: Pilot, shelf: Shelf, dice: Dice) -> list[str]:
    left = hangar.own_mbp(pilot, shelf)
    sold = [part for part in catalogue(shelf).values() if part.is_open_to(pilot) and not part.ship]
    for_a_gun = _least(sold, "gun")
    if left < (least := _least(sold, "core") + for_a_gun):
        raise Refusal(f"An armed machine takes {least} MBP, and {pilot.name} has {left}.")
    parts: list[str] = []
    for step, (kind, share) in enumerate((*_BASICS, *_EXTRAS)):
        for_a_gun = 0 if kind == "gun" else for_a_gun
        offers = [one for one in sold if _kind(one) == kind and one.mbp <= left - for_a_gun]
        offers = [one for one in offers if _fits(pilot, parts, one, shelf)]
        offers.sort(key=lambda one: -one.mbp)
        within_share = [one for one in offers if one.mbp <= share * left][:_CHOICES]
        trained = [one for one in offers if one.weapon and one.weapon.style in pilot.aptitudes]
        if choices := trained or within_share or (offers[-1:] if step < len(_BASICS) else []):
            chosen = choices[dice.die(len(choices)) - 1]
            parts.append(chosen.name)
            left -= chosen.mbp
    return parts


def _least(sold: list[CataloguePart], kind: str) -> int:
    return min(part.mbp for part in sold if _kind(part) == kind and not part.handheld)


def _kind(part: CataloguePart) -> str:
    if part.type == "arm" and all(one.kind != "hand" for one in part.subsystems):
        return "pod"
    if not part.weapon:
        return part.type
    return "blade" if part.weapon.kind == "close" or not part.weapon.physical else "gun"


def _fits(pilot: Pilot, parts: list[str], part: CataloguePart, shelf: Shelf) -> bool:
    """A second of one weapon would add nothing, since only one is fired in a round."""
    if part.weapon and part.name in parts:
        return False
    mecha = Mecha(name="trial", parts=[*parts, part.name])
    try:
        hangar.tidy(mecha, shelf)
        legality.check_components(whole := hangar.spelled_out(mecha, shelf))
    except Refusal:
        return False
    if hangar.overdrive_price(hangar.parts_of(mecha, shelf)):
        return False
    return modifiers.strain(Unit(pilot=pilot, machine=assemble(whole))) <= pilot.psyche
