"""Reads what follows dice: keeping, rerolling, exploding, bounding and counting."""

from dataclasses import replace

from ircbot.engine import Refusal
from ircbot_plugins.rolls.scanner import COMPARISON, NotMeant, Scanner, comparison, number
from ircbot_plugins.rolls.tree import Pool, Selection, Test

_TEST = r"([<>]=?|=)?([0-9]+)"
_ADVANTAGE = r"(?:with\s+)?(?:(adv)(?:antage)?|dis(?:adv(?:antage)?)?)\b"
_IN_WORDS = r"(?:(k)eep|(d)rop)\s+(?:the\s+)?(?:(h)igh|(l)ow)(?:est)?\b(?:\s+([0-9]+)\b)?"
#: The space before a modifier. The short ones must be in lower case, or `E6` could not be a square.
SPACED = (
    rf"\s+(?=[kd][hl][0-9]*\b|r[<>]|!!?(?![!a-z])|{_ADVANTAGE}|{_IN_WORDS}"
    r"|(?-i:[kdetf]|r[ro]?|min?|max?)[<>=]*[0-9]+(?![a-z]{3}))"
)


def read_modifier(scanner: Scanner, pool: Pool) -> Pool | None:
    """The pool with its next modifier, if one follows."""
    with scanner.trying():
        is_spaced = bool(scanner.take(SPACED))
        if is_spaced and (short := scanner.sees(r"[kd]([0-9]+)")) and int(short[1]) >= pool.count:
            raise NotMeant  # As in `d4 d20 was lost`.
        for read in (_advantage, _selected, _rerolled, _exploding, _bounded, _counted):
            if modified := read(scanner, pool):
                return modified
        raise NotMeant
    return None


def read_count(scanner: Scanner, pool: Pool) -> Pool | None:
    """A comparison after dice counts them, unless it is beyond what one die can show."""
    with scanner.trying():
        match = not pool.success and scanner.take(rf"\s*({COMPARISON})\s*([0-9]++)(?!d[0-9%f])", "")
        if not match:
            raise NotMeant
        test, top = Test(comparison(match[1]), number(match[2])), pool.faces[-1]
        is_same_for_all = test.number > top or (test.number == top and test[0] in (">", "<="))
        if is_same_for_all and not (pool.compounds or pool.open_ended):
            raise NotMeant
        scanner.understood.append(f"{test.comparison}{test.number}")
        return replace(pool, success=test)
    return None


def read_selection(scanner: Scanner) -> Selection | None:
    if match := scanner.take(_IN_WORDS, r"\1\2\3\4\5"):
        return "".join(filter(None, match.groups()[:4])).lower(), number(match[5] or "1")
    if match := scanner.take(r"([kd][hl])([0-9]*)"):
        return match[1].lower(), number(match[2] or "1")
    for short, how in (("k", "kh"), ("d", "dl")):
        if match := scanner.take(rf"{short}([0-9]+)", rf"{how}\1"):
            return how, number(match[1])
    return None


def check_pool(pool: Pool) -> None:
    ends = pool.faces[0], pool.faces[-1]
    if pool.fate and (pool.explodes or pool.open_ended):
        raise Refusal("Fate dice do not explode.")
    if pool.explodes and _passes_all(pool.explodes, ends):
        raise Refusal(f"A d{pool.sides} would explode for ever.")
    if pool.open_ended and pool.sides < 3:
        raise Refusal(f"An open-ended d{pool.sides} would never stop.")
    if pool.reroll and pool.rerolls_until and _passes_all(pool.reroll, ends):
        raise Refusal("That would reroll every face, for ever.")
    if pool.failure and not pool.success:
        raise Refusal("Failures come off successes, so say what succeeds: 5d10>=8f1.")
    if pool.least is not None and pool.most is not None and pool.least > pool.most:
        raise Refusal("A die's minimum cannot be above its maximum.")
    if pool.selection and pool.selection[1] > pool.count and (pool.compounds or not pool.explodes):
        raise Refusal(f"You cannot keep or drop {pool.selection[1]} of {pool.count} dice.")


def _passes_all(test: Test, ends: tuple[int, int]) -> bool:
    return all(map(test.passes, ends))


def _advantage(scanner: Scanner, pool: Pool) -> Pool | None:
    """With more dice, games differ on what it means."""
    has_two = (pool.count, pool.sides) == (2, 20)
    if pool.selection or not (pool.count == 1 or has_two):
        return None
    if not (match := scanner.take(_ADVANTAGE, "")):
        return None
    how, understood = "kh" if match[1] else "kl", scanner.understood
    dice = max(place for place, piece in enumerate(understood) if "d" in piece)
    understood[dice] = f"2d{understood[dice].partition('d')[2]}"
    understood.append(f"{how}1")
    return replace(pool, count=2, selection=(how, 1))


def _selected(scanner: Scanner, pool: Pool) -> Pool | None:
    if not (selection := read_selection(scanner)):
        return None
    _once(pool.selection, "keep or drop")
    return replace(pool, selection=selection)


def _rerolled(scanner: Scanner, pool: Pool) -> Pool | None:
    if not (match := scanner.take(r"r(?:(r)|o(?=[<>=0-9]))?(?=[<>=0-9])", r"r\1")):
        return None
    _once(pool.reroll, "reroll")
    return replace(pool, reroll=_test(scanner, "="), rerolls_until=bool(match[1]))


def _exploding(scanner: Scanner, pool: Pool) -> Pool | None:
    """A comparison after `!` counts successes, so a threshold is a bare number, or follows `e`."""
    if not (match := scanner.take(r"!!|o|!(?![0-9])") or scanner.take(r"[!e](?=[<>=]*[0-9])", "e")):
        return None
    _once(pool.explodes or pool.open_ended, "! or o")
    if match[0].lower() == "o":
        return replace(pool, open_ended=True)
    test = Test(">=", pool.sides)
    if scanner.understood[-1] == "e":
        test = _test(scanner, ">=")
    elif threshold := scanner.take(r"[0-9]+"):
        test = Test(">=", number(threshold[0]))
    return replace(pool, explodes=test, compounds=match[0] == "!!")


def _bounded(scanner: Scanner, pool: Pool) -> Pool | None:
    if match := scanner.take(r"min?([0-9]+)", r"min\1"):
        _once(pool.least is not None, "minimum")
        return replace(pool, least=number(match[1]))
    if match := scanner.take(r"max?([0-9]+)", r"max\1"):
        _once(pool.most is not None, "maximum")
        return replace(pool, most=number(match[1]))
    return None


def _counted(scanner: Scanner, pool: Pool) -> Pool | None:
    if scanner.take(r"t(?=[<>=]*[0-9])", ""):
        _once(pool.success, "success count")
        return replace(pool, success=_test(scanner, ">="))
    if scanner.take(r"f(?=[<>=]*[0-9])"):
        _once(pool.failure, "failure count")
        return replace(pool, failure=_test(scanner, "<="))
    return None


def _test(scanner: Scanner, usual: str) -> Test:
    """The reply always shows the sign, since other rollers differ on what a bare number means."""
    if not (match := scanner.take(_TEST, "")):
        raise Refusal(scanner.stuck("a number"))
    test = Test(match[1] or usual, number(match[2]))
    scanner.understood.append(f"{test.comparison}{test.number}")
    return test


def _once(already: object, what: str) -> None:
    if already:
        raise Refusal(f"Dice take one {what}.")
