"""Rewrite the settings in man/celbake-preset.5 from the program's schema.

After a change to src/preset/settings/:  make && python3 tests/manual_settings.py
"""
import json
import re
import subprocess
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "man/celbake-preset.5"
MARK = "is written by tests/manual_settings.py.\n"
# How a colour or a length is spelled is told once, under Values.
SPELLINGS = r': "#rgb".* from 0 to 1|, a \w+ such as .*"0\.3mm"'

Schema = dict[str, Any]


def members(schema: Schema) -> dict[str, Schema]:
    """The settings in a whole preset, a group, or a list's entries."""
    properties = schema.get("items", schema).get("properties", {})
    return {name: member for name, member in properties.items()
            if "default" in member or "properties" in member}


def rows_in(key: str, setting: Schema, index: str) -> dict[str, Schema]:
    """The single values at or below a key, with `index` for the number of a list's entry."""
    prefix = f"{key}.{index}." if "items" in setting else f"{key}."
    return {inner: row for name, member in members(setting).items()
            for inner, row in rows_in(prefix + name, member, index).items()} or {key: setting}


def prose(text: str) -> Iterator[str]:
    """Start each sentence on a line of its own, and let no line pass for a request."""
    for sentence in re.split(r"(?<=\.)\s+", text):
        for line in textwrap.wrap(sentence, 76, break_on_hyphens=False):
            yield "\\&" + line if line[0] in ".'" else line


def item(key: str, setting: Schema) -> Iterator[str]:
    default = setting["default"]
    yield f".It Ic {key} No = Li {default if isinstance(default, str) else json.dumps(default)}"
    yield from prose(re.sub(SPELLINGS, "", setting["description"]))


def subsection(name: str, setting: Schema) -> Iterator[str]:
    yield f".Ss {name}"
    if members(setting):
        yield from prose(setting["description"])
    if "items" in setting:
        default = json.dumps(setting["default"])
        yield from ["The default is", ".Bd -literal -offset 2n", default, ".Ed"]
    yield ".Bl -tag -width Ds"
    for key, row in rows_in(name, setting, "N").items():
        yield from item(key, row)
    yield ".El"


def updated(page: str, schema: Schema) -> str:
    start = page.index(MARK) + len(MARK)
    lines = [line for pair in members(schema).items() for line in subsection(*pair)]
    return page[:start] + "\n".join(lines) + page[page.index("\n.Sh ", start - 1):]


if __name__ == "__main__":
    printed = subprocess.check_output([ROOT / "build/celbake", "schema"])
    PAGE.write_text(updated(PAGE.read_text(), json.loads(printed)))
