"""Building a unit in chat."""

from ircbot.referee import new_command

new = new_command(
    "LEVEL, FRAME, WEAPON, ...",
    "Comet: 4, light, beam rifle, ace",
    "Builds a unit from a Performance level. Add light, medium or heavy; stock weapons; sniper, "
    "ace or unarmed; and any figure outright, such as evade 5.",
)
