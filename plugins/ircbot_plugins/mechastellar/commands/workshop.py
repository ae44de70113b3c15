"""Building a unit in chat."""

from ircbot.referee import edit_command, new_command

new = new_command(
    "LEVEL, FRAME, WEAPON, ...",
    "Comet: 4, light, beam rifle, ace",
    "Builds a unit, at the table's Performance unless you give a level. Add light, medium or "
    "heavy; stock weapons; sniper, ace or unarmed; and any figure outright, such as evade 5. "
    "Your own weapons: gun grenade 2x250 acc -1 range 3, or blade heat hawk 600.",
)
refit = edit_command(
    "refit +WEAPON, -WEAPON, FRAME, FIGURE +N",
    "-machine gun, sensors +1",
    "Changes your unit. It takes all that !new does, and a minus takes a thing off. A gun replaces "
    "the one of its name. !shop lists what you can afford.",
)
