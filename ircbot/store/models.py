"""The tables, by the columns that queries name. `migrations` makes them."""

from typing import Any

from peewee import Table


def _table(name: str, columns: str) -> Any:
    return Table(name, columns.split())


#: A row is one version of a thing. `serial` and `until` are the serials of the revisions that wrote
#: it and that replaced or removed it, or 0. The library has only the latest version.
ThingRow = _table("thing", "channel game kind id version body serial until")
#: `record` is the rest of the revision and `state` the table, each as JSON compressed with zlib.
#: `round_ends` is an array of fights, compressed with `state` as the dictionary since they are
#: alike; or, once that is pruned, with the fight's last state. `untold` is a JSON array or null.
#: `rolled_in_secret` and `pruned` are null until they are true.
RevisionRow = _table(
    "revision",
    "id channel serial fight undoable undone rolled rolled_in_secret record state round_ends time "
    "untold pruned",
)
PersonRow = _table("person", "id nick userhost account channel")
DraftRow = _table("draft", "channel person body")
ChannelRow = _table("channel", "name key")
AddressRow = _table("address", "channel page subject token expires")
TalkRow = _table("talk", "id channel session after_revision speaker nick is_action text")
UnloggedRow = _table("unlogged", "channel speaker is_unlogged")
LuckRow = _table("luck", "channel speaker sides dice total")
SealRow = _table("seal", "channel number seed digest stirs thrown opened")
#: `faces` is a JSON array with the sides and face of each die.
SealedDiceRow = _table("sealed_dice", "channel number first nick faces")
