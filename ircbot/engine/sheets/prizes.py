"""A prize's sheet: what makes one legal, and what it does in words."""

from ircbot.engine.sheets.effects import amounts_in_words
from ircbot.engine.sheets.shelf import Flaw, Kind, Prize, Shelf
from ircbot.text import series

#: How many one fighter carries.
MOST_CARRIED = 2

_WHEN = {
    "start": "",
    "hit": "when you hit, ",
    "struck": "when you are hit, ",
    "kill": "when you put a foe out, ",
    "hurt": "when you are down to half, ",
}
_WHO = {"self": "you", "foe": "that foe", "side": "your side", "foes": "every foe"}


def what_it_does(prize: Prize) -> str:
    """Such as `when you hit, that foe is pulled 1 nearer`."""
    once = "once a fight, " if prize.once and prize.when not in ("start", "hurt") else ""
    deeds = deeds_of(prize, is_of_one=prize.on != "self")
    return f"{once}{_WHEN[prize.when]}{_WHO[prize.on]} {deeds}"


def deeds_of(prize: Prize, *, is_of_one: bool) -> str:
    """What is said of those whom it works on."""
    has, is_ = ("gets", "is") if is_of_one else ("get", "are")
    amounts = series(amounts_in_words(prize.rolls, prize.rounds, prize.figures))
    move = f"pulled {prize.pulls} nearer" if prize.pulls > 0 else f"driven {-prize.pulls} back"
    deeds = {f"{is_} {move}": prize.pulls, f"{has} {amounts}": amounts}
    return series(deed for deed, applies in deeds.items() if applies)


def with_its_effect(prize: Prize) -> str:
    return f"{prize.name} ({what_it_does(prize)})"


def _check(prize: Prize, shelf: Shelf) -> None:
    if not (prize.rolls or prize.figures or prize.pulls):
        raise Flaw("", "A prize needs rolls, figures or pulls, as in: rolls attack 2")
    if prize.on == "foe" and prize.when in ("start", "kill"):
        raise Flaw(
            "on", 'It can be "foe" only when a hit sets it off and leaves that foe standing.'
        )
    if prize.pulls and prize.on in ("self", "side"):
        raise Flaw("pulls", 'Only foes are pulled. Add "on foe" and "when hit".')
    if prize.pulls and prize.when == "start":
        raise Flaw("pulls", 'A hit must set it off. Add "when hit".')


PRIZE_KIND = Kind(
    name="prize",
    type=Prize,
    check=_check,
    describe=lambda prize, shelf: [f"{prize.name}: {what_it_does(prize)}.", prize.about],
    aliases={"roll": "rolls", "figure": "figures", "pull": "pulls"},
)
