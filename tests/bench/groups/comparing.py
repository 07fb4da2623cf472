"""`celbake diff`, against odiff."""
import json
from collections.abc import Iterator

from workbench import CORES, Bench, Row, time_row


def diff(bench: Bench) -> Iterator[Row]:
    odiff = next(bench.tools.glob("node_modules/@odiff/*/odiff"))  # not its wrapper in Node
    for work, name in ("that differ", "changed.png"), ("encoded differently", "resaved.png"):
        pair = [bench.inputs / "sheet.png", bench.inputs / name]
        costs = bench.watch.race({"odiff": [odiff, "-t", "0", *pair],
                                  "celbake": [bench.celbake, "diff", *pair]},
                                 {"odiff": 22, "celbake": 1} if name == "changed.png" else {})
        yield time_row(f"diff of sheets {work}: odiff / celbake", costs.values(), least=2)
    folders = [bench.inputs / "expected", bench.inputs / "actual"]
    requests = bench.inputs / "odiff-requests"
    requests.write_text("".join(
        json.dumps({"requestId": number, "base": str(path), "options": {"threshold": 0},
                    "compare": str(folders[1] / path.name),
                    "output": str(bench.watch.out / path.name)}) + "\n"
        for number, path in enumerate(sorted(folders[0].iterdir()))))
    script = "".join(f'split -n l/{i + 1}/{CORES} "$1" | "$0" --server & '
                     for i in range(CORES)) + "wait"
    costs = bench.watch.race({"odiff": ["sh", "-c", script, odiff, requests],
                              "celbake": [bench.celbake, "diff", *folders, "-o", bench.watch.out]},
                             {"celbake": 1})
    yield time_row("diff of 1,000 pairs, with pictures: an odiff server a core / celbake",
                   costs.values(), least=2)
