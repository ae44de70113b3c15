"""Fits what a person wrote to a sheet's type, or says which field is wrong and why."""

import re
import tomllib
from collections.abc import Callable, Mapping
from functools import cache
from importlib.resources import files
from typing import Any, TypeVar

import msgspec
from msgspec import inspect as types

from ircbot.engine.parsing.arguments import whole_number
from ircbot.engine.parsing.names import exact, unknown, valid_name
from ircbot.engine.refusal import Refusal
from ircbot.engine.sheets.shelf import Flaw
from ircbot.text import excerpt, fold, printable, series

T = TypeVar("T")

MAX_ITEMS = 100
MAX_TEXT = 300
_MAX_NUMBER = 1_000_000
_SCIENTIFIC = re.compile(r"[+-]?[0-9](?:\.[0-9]+)?[eE][+-]?[0-9]{1,2}")
_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}

_type_info: Callable[[Any], types.Type] = cache(types.type_info)


def read_fields(data: object, to: type[T], aliases: Mapping[str, str] | None = None) -> T:
    """Letter case is free in keys and in set values, and numbers may be given as text."""
    return msgspec.convert(_Shaper(aliases or {}).fit(data, _type_info(to), ""), to)


def data_file(package: str, name: str, to: type[T]) -> T:
    """Reads `data/NAME.toml` of a game's package."""
    text = files(package).joinpath("data", f"{name}.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), to)


def field_key(text: str) -> str:
    return fold(text).replace(" ", "_").replace("-", "_")


class _Shaper:
    def __init__(self, aliases: Mapping[str, str]) -> None:
        self._aliases = aliases

    def fit(self, value: object, kind: types.Type, where: str) -> object:
        match kind:
            case types.UnionType():
                return self.fit(value, kind.types[0], where)
            case types.StructType():
                return self._struct(_table(value, where), kind, where)
            case types.DictType():
                return {
                    self.fit(self._spelling(key, kind), kind.key_type, where): self.fit(
                        item, kind.value_type, _within(where, key)
                    )
                    for key, item in _table(value, where).items()
                }
            case types.ListType():
                return [
                    self.fit(item, kind.item_type, _item_label(where, item, number))
                    for number, item in enumerate(_list(value, where), 1)
                ]
            case types.LiteralType():
                alias = self._aliases.get(field_key(str(value)))
                value = alias if alias in kind.values else value
        try:
            return _scalar(value, kind)
        except Refusal as refusal:
            raise Flaw(where, str(refusal)) from None

    def _spelling(self, key: str, kind: types.DictType) -> str:
        fixed = isinstance(kind.key_type, types.LiteralType)
        return self._aliases.get(field_key(key), key) if fixed else key

    def _struct(self, table: dict[str, Any], kind: types.StructType, where: str) -> object:
        fields = {field.encode_name: field for field in kind.fields}
        fitted = {}
        for written, value in table.items():
            key = field_key(written)
            key = key if key in fields else self._aliases.get(key, key)
            if key not in fields:
                raise Flaw(where, unknown(written, fields, "field"))
            if key in fitted:
                raise Flaw(_within(where, key), "It is given twice.")
            if value is not None:
                fitted[key] = self.fit(value, fields[key].type, _within(where, key))
        for key, field in fields.items():
            if field.required and key not in fitted:
                raise Flaw(_within(where, key), f"It is missing.{_choices(field.type)}")
        return fitted


def _choices(kind: types.Type) -> str:
    listed = isinstance(kind, types.LiteralType) and series(map(str, kind.values), "or")
    return f" It can be {listed}." if listed else ""


def _scalar(value: object, kind: types.Type) -> object:
    if isinstance(value, dict | list):
        raise Refusal("Give one value here, not a list or a table.")
    text = str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()
    match kind:
        case types.Metadata():
            return valid_name(text)
        case types.IntType():
            low = -_MAX_NUMBER if kind.ge is None else kind.ge
            # Spreadsheets write 7.00 or 7,00. Three zeros could be thousands, so they are refused.
            text = re.sub(r"(?<=[0-9])[.,]00?$", "", text)
            if _SCIENTIFIC.fullmatch(text) and float(text).is_integer():
                text = str(int(float(text)))
            return whole_number(text, "it", low, _MAX_NUMBER if kind.le is None else kind.le)
        case types.BoolType():
            return _one_of(text, _TRUTH)
        case types.LiteralType():
            return _one_of(text, {str(choice): choice for choice in kind.values})
    most = (isinstance(kind, types.StrType) and kind.max_length) or MAX_TEXT
    if len(text) > most:
        raise Refusal(f"Text has at most {most} characters.")
    return printable(text)


def _one_of(text: str, choices: Mapping[str, object]) -> object:
    if (choice := exact(text, choices)) is None:
        raise Refusal(unknown(text, filter(None, choices), "value"))
    return choice


def _table(value: object, where: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Flaw(where, f"Give a table of fields here, not {excerpt(str(value))}.")
    _limit(len(value), where)
    return value


def _list(value: object, where: str) -> list[Any]:
    """One item may stand for a list of one, and text with commas for a list of texts."""
    if isinstance(value, str):
        value = [item for item in value.split(",") if item.strip()]
    items = value if isinstance(value, list) else [value]
    _limit(len(items), where)
    return items


def _limit(count: int, where: str) -> None:
    if count > MAX_ITEMS:
        raise Flaw(where, f"It has {count} entries, and the limit is {MAX_ITEMS}.")


def _within(where: str, key: str) -> str:
    return f"{where}, {printable(key)}" if where else printable(key)


def _item_label(where: str, item: object, number: int) -> str:
    if not isinstance(item, dict):
        return where
    name = exact("name", item)
    return f"{where} {excerpt(name)}" if isinstance(name, str) else f"{where} {number}"
