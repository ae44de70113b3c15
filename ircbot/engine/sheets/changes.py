"""Changes a sheet's plain data by a line of words, such as `weapon gun damage 300`."""

from typing import Any

from msgspec import inspect as types
from msgspec.structs import asdict, replace

from ircbot.engine.parsing.names import unknown
from ircbot.engine.refusal import Refusal
from ircbot.engine.sheets.fields import field_key
from ircbot.engine.sheets.shelf import Kind, S, Sheet
from ircbot.text import excerpt, fold

NONE = "none"
_LONGEST_FIELD = 3
Fields = dict[str, Any]


def change_fields(fields: Fields, kind: Kind[Any], line: str) -> None:
    """The words are a field's name and its value. A table or a named entry has fields of its own.

    Values stay text, for `read_fields` to check.
    """
    _Changer(kind).struct(fields, form_of(kind), line.split())


def form_of(kind: Kind[Any]) -> types.StructType:
    """The fields in which people write one."""
    form = types.type_info(kind.form)
    assert isinstance(form, types.StructType)
    return form


class _Changer:
    def __init__(self, kind: Kind[Any]) -> None:
        self._aliases = kind.aliases

    def struct(self, fields: Fields, struct: types.StructType, words: list[str]) -> None:
        if not (found := self._field(struct, words)):
            names = (field.encode_name.replace("_", " ") for field in struct.fields)
            raise Refusal(unknown(words[0] if words else "", names, "field"))
        field, rest = found
        key, kind = field.encode_name, plain_type(field.type)
        if not rest:
            raise Refusal(f'Give a value for {key.replace("_", " ")}, or "{NONE}".')
        if _is_none(rest):
            fields.pop(key, None)
        elif isinstance(kind, types.StructType):
            self.struct(fields.setdefault(key, {}), kind, rest)
        elif isinstance(kind, types.DictType):
            _change_table(fields.setdefault(key, {}), rest)
        elif not isinstance(kind, types.ListType):
            fields[key] = " ".join(rest)
        elif isinstance(entry := plain_type(kind.item_type), types.StructType):
            self._entries(fields.setdefault(key, []), entry, rest)
        else:
            fields[key] = _changed_list(fields.get(key, []), " ".join(rest))

    def _field(
        self, struct: types.StructType, words: list[str]
    ) -> tuple[types.Field, list[str]] | None:
        """The one that the words start with, and the words after it."""
        fields = {field.encode_name: field for field in struct.fields}
        for length in range(min(_LONGEST_FIELD, len(words)), 0, -1):
            key = field_key(" ".join(words[:length]))
            if field := fields.get(key) or fields.get(self._aliases.get(key, "")):
                return field, words[length:]
        return None

    def _entries(self, entries: list[Fields], struct: types.StructType, words: list[str]) -> None:
        """An entry goes by its name or its number. One of a new name is added."""
        names = [fold(one.get("name") or one.get("kind", "")) for one in entries]
        for length in range(len(words) - 1, 0, -1):
            name, rest = fold(" ".join(words[:length])), words[length:]
            place = (
                int(name) - 1 if name.isdecimal() else names.index(name) if name in names else -1
            )
            if 0 <= place < len(entries):
                if _is_none(rest):
                    del entries[place]
                else:
                    self.struct(entries[place], struct, rest)
                return
        starts = (length for length in range(1, len(words)) if self._field(struct, words[length:]))
        if (length := next(starts, 0)) == 0:
            raise Refusal(
                f"In {excerpt(' '.join(words))}, give an entry's name, a field and a value."
            )
        entries.append({"name": " ".join(words[:length])})
        self.struct(entries[-1], struct, words[length:])


def plain_type(kind: types.Type) -> types.Type:
    """Without the None that an optional field may also be."""
    return plain_type(kind.types[0]) if isinstance(kind, types.UnionType) else kind


def _is_none(words: list[str]) -> bool:
    return list(map(fold, words)) == [NONE]


def _change_table(table: Fields, words: list[str]) -> None:
    if not (key := fold(" ".join(words[:-1]))):
        raise Refusal(f"Give a name before {excerpt(words[0])}, or a number after it.")
    for old in [old for old in table if field_key(old) == field_key(key)]:
        del table[old]
    if not _is_none(words[-1:]):
        table[key] = words[-1]


def _changed_list(items: list[Any], text: str) -> list[Any]:
    """`a/b` replaces it, `add a/b` adds to it, and `drop a` takes from it."""
    verb, _, rest = text.partition(" ")
    if fold(verb) not in ("add", "drop"):
        return [item.strip() for item in text.split("/")]
    changed, named = list(items), [item.strip() for item in rest.split("/")]
    if fold(verb) == "add":
        return changed + named
    for name in named:
        starts = (item for item in changed if f"{fold(str(item))} ".startswith(f"{fold(name)} "))
        if (item := next(starts, None)) is None:
            raise Refusal(unknown(name, map(str, changed), "entry"))
        changed.remove(item)
    return changed


def referring_to(new: Sheet, old: Sheet, user: S) -> S:
    """A reference is a field, or an item of a list, that is the sheet's name."""

    def renamed(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(renamed, value))
        return new.name if isinstance(value, str) and fold(value) == fold(old.name) else value

    fields = {key: renamed(value) for key, value in asdict(user).items() if key != "name"}
    return replace(user, **fields)
