"""How hurt a unit is, for those who may not know its figures."""

#: Each holds for a share above its number.
_WORDS = ((0.75, "scratched"), (0.5, "damaged"), (0.25, "badly damaged"))
#: The most that a unit has left once it has lost a limb or a weapon, which is no scratch.
MAIMED = 0.75


def health_in_words(share: float) -> str:
    """`share` is what it has left, from 0 to 1."""
    if share >= 1:
        return "unhurt"
    return next((words for least, words in _WORDS if share > least), "nearly finished")
