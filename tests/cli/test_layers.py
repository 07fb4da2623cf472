"""The architecture: which folder may include which, and that only the top one prints or exits."""
import re
import subprocess

import pytest
from support import CELBAKE, ROOT

MAY_INCLUDE = {
    "cli": {"job", "preset", "sheet", "render", "compare", "codec", "image", "base"},
    "job": {"preset", "sheet", "render", "compare", "codec", "image", "base"},
    "preset": {"sheet", "render", "compare", "codec", "image", "base"},
    "sheet": {"render", "compare", "codec", "image", "base"},
    "render": {"image", "base"},
    "compare": {"image", "base"},
    "codec": {"image", "base"},
    "image": {"base"},
    "base": set(),
}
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


@pytest.mark.parametrize("layer", sorted(set(MAY_INCLUDE) - {"cli"}))
def test_only_the_command_line_prints_or_exits(layer):
    """Reads what the object files call, so that no macro hides a call and no comment makes one."""
    objects = [CELBAKE.parent / source.relative_to(ROOT).with_suffix(".o")
               for source in (ROOT / "src" / layer).glob("*.c")]
    if not (CELBAKE.parent / "src").is_dir():
        pytest.skip("CELBAKE is not in a build folder")
    symbols = subprocess.check_output(["nm", "--undefined-only", "-A", *objects], text=True)
    assert [line for line in symbols.splitlines()
            if PRINTS_OR_EXITS.fullmatch(line.split()[-1])] == []
