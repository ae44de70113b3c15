"""What `!what` knows: the written terms, each frame and each stock weapon."""

from msgspec.structs import asdict

from ircbot.engine import Shelf, Terms, terms_file
from ircbot_plugins.mechastellar.sheets.kinds import gun_line
from ircbot_plugins.mechastellar.sheets.tables import STOCK, TABLES

_FRAME = "{name}: A frame, with {hp} HP. It starts from Move {move} and {melee} melee dice (house)."


def terms(shelf: Shelf) -> Terms:
    frames = {name: _FRAME.format(name=name.title(), **one) for name, one in TABLES.frames.items()}
    guns = {name: f"{gun_line(gun)} It is a stock weapon (house)." for name, gun in STOCK.items()}
    return frames | guns | terms_file("ircbot_plugins.mechastellar", **asdict(TABLES))
