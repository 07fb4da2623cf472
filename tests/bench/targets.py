#!/usr/bin/env python3
"""Measures celbake against each of its speed targets, and prints a table."""
import argparse
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import variants
from groups import comparing, features, formats, looks, reference, scaling, video
from measure import Stopwatch
from workbench import CORES, HERE, Bench, Row

GROUPS: dict[str, Callable[[Bench], Iterator[Row]]] = {
    group.__name__.replace("_", "-"): group for group in (
        looks.presets_sheet, looks.presets_frame, looks.heights,
        reference.headline, reference.avx2, reference.sizes, reference.threads,
        features.stages, features.colours, features.widths,
        scaling.startup, scaling.scaling, scaling.sync,
        formats.encodings, formats.reading, formats.writing, formats.exr,
        video.stream, video.gif, comparing.diff, reference.floor)}


def make_inputs(inputs: Path, seed: int) -> None:
    if not (inputs / "complete").exists():
        subprocess.check_call([sys.executable, HERE / "make_inputs.py", inputs, f"--seed={seed}"])
        variants.make_sizes(inputs)
        variants.make_differences(inputs)
        (inputs / "complete").touch()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("celbake", type=Path)
    parser.add_argument("tools", type=Path, help="the folder of the peers; inputs are kept there")
    parser.add_argument("--only", nargs="+", choices=GROUPS, default=list(GROUPS))
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    inputs = args.tools / f"seed-{args.seed}"
    make_inputs(inputs, args.seed)
    vips = subprocess.check_output(["vips", "--version"], text=True).strip()
    print(f"{CORES} cores, {vips}, seed {args.seed}, medians of {args.runs} runs\n")
    print("| ratio | target | measured | from |\n| --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory(dir=args.tools) as scratch:
        watch = Stopwatch(Path(scratch, "out").resolve(), args.runs)
        bench = Bench(args.celbake.resolve(), args.tools, inputs, watch)
        for group in args.only:
            for row in GROUPS[group](bench):
                print(row, flush=True)


if __name__ == "__main__":
    main()
