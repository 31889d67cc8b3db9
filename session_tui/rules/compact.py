"""Values in the short form in which the journal holds them."""

from functools import cache
from itertools import compress
from operator import ne
from typing import Any

from msgspec import NODEFAULT, Struct, structs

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
    if isinstance(value, Struct):
        config, defaults = value.__struct_config__, defaults_of(type(value))
        held = structs.astuple(value)
        differs = bytes(map(ne, held, defaults.values()))
        if config.array_like:
            value = held[: differs.rfind(True) + 1]
        else:
            value = {config.tag_field: config.tag} if config.tag else {}
            value.update(compress(zip(defaults, held, strict=True), differs))
    if isinstance(value, dict):
        return {key: each if type(each) in _PLAIN else compact(each) for key, each in value.items()}
    if isinstance(value, (tuple, list)):
        return [each if type(each) in _PLAIN else compact(each) for each in value]
    return value
