"""The tables as they are today. `migrations` makes them; `Store` binds each query to its file."""

from peewee import (
    AutoField,
    BlobField,
    BooleanField,
    CompositeKey,
    FloatField,
    IntegerField,
    Model,
    TextField,
)


class ThingRow(Model):
    """One version of a thing. The library has only the latest."""

    channel = TextField()
    game = TextField()
    kind = TextField()
    id = TextField()
    version = IntegerField()
    body = TextField()
    #: The serials of the revisions that wrote it and that replaced or removed it, or 0.
    serial = IntegerField()
    until = IntegerField()

    class Meta:
        table_name = "thing"
        primary_key = CompositeKey("channel", "until", "game", "kind", "id")


class PersonRow(Model):
    id = TextField(primary_key=True)
    nick = TextField()
    userhost = TextField()
    account = TextField()
    channel = TextField()

    class Meta:
        table_name = "person"


class RevisionRow(Model):
    id = AutoField()
    channel = TextField()
    serial = IntegerField(null=True)
    fight = IntegerField()
    undoable = BooleanField()
    undone = BooleanField()
    rolled = BooleanField()
    #: Null unless it has secret rolls.
    rolled_in_secret = BooleanField(null=True)
    #: The rest of the revision, as JSON, compressed with zlib.
    record = BlobField()
    #: The table's JSON, compressed with zlib.
    state = BlobField(null=True)
    #: A JSON array of fights, compressed with `state` as zlib's dictionary, since they are alike.
    #: If that has been pruned, the dictionary is the fight's last state.
    round_ends = BlobField(null=True)
    time = FloatField()
    #: A JSON array, or null once nothing is untold.
    untold = TextField(null=True)
    #: Null until `ircbot prune` has dropped what it would take to undo it.
    pruned = BooleanField(null=True)

    class Meta:
        table_name = "revision"


class DraftRow(Model):
    channel = TextField()
    person = TextField()
    body = TextField()

    class Meta:
        table_name = "draft"
        primary_key = CompositeKey("channel", "person")


class ChannelRow(Model):
    name = TextField(primary_key=True)
    key = TextField(null=True)

    class Meta:
        table_name = "channel"


class AddressRow(Model):
    channel = TextField()
    page = TextField()
    subject = TextField()
    token = TextField()
    expires = FloatField()

    class Meta:
        table_name = "address"
        primary_key = CompositeKey("channel", "page", "subject")


class TalkRow(Model):
    id = AutoField()
    channel = TextField()
    session = IntegerField()
    after_revision = IntegerField()
    speaker = TextField()
    nick = TextField()
    is_action = BooleanField()
    text = TextField()

    class Meta:
        table_name = "talk"


class UnloggedRow(Model):
    channel = TextField()
    speaker = TextField()
    is_unlogged = BooleanField()

    class Meta:
        table_name = "unlogged"
        primary_key = CompositeKey("channel", "speaker")


class LuckRow(Model):
    channel = TextField()
    speaker = TextField()
    sides = IntegerField()
    dice = IntegerField()
    total = IntegerField()

    class Meta:
        table_name = "luck"
        primary_key = CompositeKey("channel", "speaker", "sides")


class SealRow(Model):
    channel = TextField()
    number = IntegerField()
    seed = TextField()
    digest = TextField()
    stirs = TextField()
    thrown = IntegerField()
    opened = BooleanField()

    class Meta:
        table_name = "seal"
        primary_key = CompositeKey("channel", "number")


class SealedDiceRow(Model):
    channel = TextField()
    number = IntegerField()
    first = IntegerField()
    nick = TextField()
    #: A JSON array with the sides and face of each die.
    faces = TextField()

    class Meta:
        table_name = "sealed_dice"
        primary_key = CompositeKey("channel", "number", "first")
