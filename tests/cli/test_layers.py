"""The architecture: which folder may include which, and that only the top one prints or exits."""
import re
import subprocess
from collections import Counter

import pytest
from support import CELBAKE, ROOT

LOWEST = {"image", "base"}
MAY_INCLUDE = {
    "tune": {"cli", "job", "discover", "preset", *LOWEST},
    "cli": {"diff", "job", "discover", "preset", "sheet", "render", "guess", "codec", *LOWEST},
    "diff": {"job", "discover", "preset", "sheet", "codec", *LOWEST},
    "job": {"discover", "preset", "sheet", "render", "guess", "codec", *LOWEST},
    "discover": {"preset", "sheet", "render", "guess", "codec", *LOWEST},
    "preset": {"sheet", "render", "guess", "codec", *LOWEST},
    "sheet": LOWEST,
    "render": {"guess", *LOWEST},
    "guess": LOWEST,
    "codec": LOWEST,
    "image": {"base"},
    "base": set(),
}
SYSTEM_HEADER = re.compile(
    r"#\s*include\s*<(sys/.*|unistd|fcntl|dirent|signal|malloc|endian|windows|io)\.h>")
PRINTS_OR_EXITS = re.compile(
    r"(__)?(stderr|v?printf|v?dprintf|puts|putchar|perror|error|v?errx?|v?warnx?"
    r"|_?exit|_Exit|quick_exit|abort|assert_fail)(_chk)?")


def test_every_folder_of_code_has_its_place():
    assert {path.relative_to(ROOT / "src").parts[0]
            for path in ROOT.glob("src/*/**/*.[ch]")} == set(MAY_INCLUDE)


@pytest.mark.parametrize("layer", MAY_INCLUDE)
def test_includes_point_down(layer):
    upward = [f"{path.name} includes {header}"
              for path in (ROOT / "src" / layer).rglob("*.[ch]")
              for header in re.findall(r'^\s*#\s*include\s*"(.*)"', path.read_text(), re.MULTILINE)
              if header.split("/")[0] not in MAY_INCLUDE[layer] | {layer}]
    assert upward == []


@pytest.mark.parametrize("layer", sorted(set(MAY_INCLUDE) - {"cli", "tune"}))
def test_only_the_command_line_prints_or_exits(layer):
    """Reads what the object files call, so that no macro hides a call and no comment makes one."""
    objects = [CELBAKE.parent / source.relative_to(ROOT).with_suffix(".o")
               for source in (ROOT / "src" / layer).rglob("*.c") if source.parent.name != "windows"]
    if not (CELBAKE.parent / "src").is_dir():
        pytest.skip("CELBAKE is not in a build folder")
    symbols = subprocess.check_output(["nm", "--undefined-only", "-A", *objects], text=True)
    assert [line for line in symbols.splitlines()
            if PRINTS_OR_EXITS.fullmatch(line.split()[-1])] == []


def test_only_one_folder_knows_the_system():
    assert [str(path) for path in ROOT.glob("src/**/*.[ch]")
            if ROOT / "src/base/os" not in path.parents
            and SYSTEM_HEADER.search(path.read_text())] == []


def test_no_folder_is_crowded():
    counts = Counter(path.parent for path in ROOT.glob("src/**/*.c"))
    assert max(counts.values()) <= 16, counts.most_common(1)
