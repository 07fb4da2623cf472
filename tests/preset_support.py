"""Presets as the tests see them: flat dicts from dotted keys to values."""
import json
from collections.abc import Iterator
from typing import Any


def leaves(value: Any, key: str = "") -> Iterator[tuple[str, Any]]:
    """Each setting of a preset, under the key that -s takes."""
    if isinstance(value, list) and value and isinstance(value[0], dict):
        value = dict(enumerate(value))
    if not isinstance(value, dict):
        yield key, value
        return
    for name, member in value.items():
        yield from leaves(member, f"{key}.{name}" if key else name)


def flat(printed: bytes) -> dict[str, Any]:
    return dict(leaves(json.loads(printed)))


def nested(key: str, value: Any) -> Any:
    """The preset that sets one key. In a list, that is of its only entry."""
    for name in reversed(key.split(".")):
        value = [value] if name.isdigit() else {name: value}
    return value
