"""Building a unit in chat."""

from ircbot.referee import new_command

new = new_command(
    "LEVEL, FRAME, WEAPON, ...",
    "Comet: 4, light, beam rifle, ace",
    "Builds a unit from a Performance level. Add light, medium or heavy; stock weapons; sniper, "
    "ace or unarmed; and any figure outright, such as evade 5. "
    "Your own weapons: gun grenade 2x250 acc -1 range 3, or blade heat hawk 600.",
)
