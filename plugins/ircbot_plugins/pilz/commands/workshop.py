"""Building a mecha in chat."""

from ircbot.engine import Arguments, fold
from ircbot.referee import Call, command, edit_command, new_command, rebuild

new = new_command(
    "TRAIT N, TRAIT N, BODY",
    "Moth: weapons 4, piloting 2, serpent",
    "Builds a mecha with no gear yet. Traits left out are 3, and minor ones 2, as far as the "
    "points go. The body is humanoid, serpent, or parts with ten slots in all, such as head 2, "
    'torso 5, wings 3. The cockpit is in the torso, unless you add "cockpit PART".',
)
refit = edit_command(
    "refit TRAIT N, PART N, BODY",
    "operating 2, engineering 3",
    "Changes what !new chose, until your first fight. A part with 0 slots is removed. For gear, "
    "see !help mount.",
)


@command(
    "mount NAME [in PART][: TYPE N, SUBTYPE N, MOD, slot N]",
    group="Pilots",
    example="stinger in head: flak 1",
)
def mount(call: Call, args: Arguments) -> None:
    """Adds gear to your mecha. TYPE is a weapon type, point defence or shield. A level costs 20
    points for the type and 10 for the subtype, and a mod 10. For gear that you have, give only
    what changes, as in "stinger: level 2", "stinger: shaped 1, no mod" or "stinger in legs".
    """
    text = args.rest()
    mod, _, later = args.chained.partition(";")
    if fold(mod) and not call.is_command(mod.strip().lstrip("!")):  # The rulebook's "; Tracer".
        text, args.chained = f"{text}, {mod}", later
    rebuild(call, call.sheets.fighter(""), f"mount {text}")


@command("specialty NAME in PART: ROLL", group="Pilots", example="wide stance in legs: evasion")
def specialty(call: Call, args: Arguments) -> None:
    """Adds a Design Specialty: +1 to that kind of roll once a fight, if the GM allows. One for
    stability negates a recoil or a knockdown."""
    rebuild(call, call.sheets.fighter(""), f"specialty {args.rest()}")


unmount = edit_command("unmount GEAR, GEAR", "screen", "Takes off gear or a Design Specialty.")
tune = edit_command(
    "tune ELEMENT +N, ELEMENT -N",
    "velocity +1, weight -1",
    "Sets all of your mecha's tuning. Points come from an element's opposites, at most 2 each. "
    '"none" clears it.',
)
reactor = edit_command(
    "reactor POWER",
    "3",
    "Sets your mecha's Power Generation, from 3 to 8 energy a turn. Each point over 5 costs 10 of "
    "the points for weapons, and each under 5 gives 10.",
)
train = edit_command(
    "train TRAIT, TRAIT",
    "piloting",
    "Raises your traits with the trait points that you were awarded. A primary trait takes 1, and "
    "Reaction or Tactics takes 3.",
)
