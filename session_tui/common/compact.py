"""Values in the short form in which the journal holds them."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import compress
from operator import ne
from typing import Any

from msgspec import NODEFAULT, Struct
from msgspec.structs import astuple

_PLAIN = {str, int, float, bool, type(None)}


@cache
def defaults_of(kind: type[Struct]) -> dict[str, Any]:
    """Each field's default, by name and in order; `NODEFAULT` if it has none."""
    names, defaults = kind.__struct_encode_fields__, kind.__struct_defaults__
    padded = (NODEFAULT,) * (len(names) - len(defaults)) + defaults
    made = (each.factory() if hasattr(each, "factory") else each for each in padded)
    return dict(zip(names, made, strict=True))


def compact(value: Any) -> Any:
    """A value as plain data, without the fields that hold their defaults.

    msgspec reads this form, but writes every field of an `array_like` struct.
    """
    kind: type = type(value)
    return _compactor(kind)(value)


@cache
def _compactor(kind: type) -> Callable[[Any], Any]:
    if issubclass(kind, Struct):
        return _as_list(kind) if kind.__struct_config__.array_like else _as_object(kind)
    if issubclass(kind, dict):
        return _dict
    return _list if issubclass(kind, tuple | list) else lambda value: value


def _list(values: Iterable[Any]) -> list[Any]:
    return [each if type(each) in _PLAIN else compact(each) for each in values]


def _dict(values: dict[Any, Any]) -> dict[Any, Any]:
    if _PLAIN.issuperset(map(type, values.values())):
        return values
    return {key: compact(each) for key, each in values.items()}


def _as_list(kind: type[Struct]) -> Callable[[Any], Any]:
    defaults = tuple(defaults_of(kind).values())

    def as_list(value: Struct) -> list[Any]:
        held = astuple(value)
        return _list(held[: bytes(map(ne, held, defaults)).rfind(True) + 1])

    remembered = lru_cache(maxsize=1024)(as_list)

    def usually_remembered(value: Struct) -> list[Any]:
        """The same plans and terms come up again and again."""
        try:
            return remembered(value)
        except TypeError:  # It holds a dict, or can change.
            return as_list(value)

    return usually_remembered


def _as_object(kind: type[Struct]) -> Callable[[Any], Any]:
    config, defaults = kind.__struct_config__, defaults_of(kind)
    tag = {config.tag_field: config.tag} if config.tag else {}

    def as_object(value: Struct) -> dict[Any, Any]:
        fields = tag.copy()
        for name in compress(defaults, map(ne, astuple(value), defaults.values())):
            each = getattr(value, name)
            fields[name] = each if type(each) in _PLAIN else compact(each)
        return fields

    return as_object
