#!/usr/bin/env python3
"""Measures celbake against each of its speed targets, and prints a table."""
import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import renders
import variants
from measure import Command, Cost, Stopwatch, start_to_exit
from yardsticks import codec_seconds, libpng_size

HERE = Path(__file__).resolve().parent
CORES = len(os.sched_getaffinity(0))
WORKLOADS = {"sheet": ["sheet.png", "sheet_n.png"], "sprites": ["sprites"],
             "frame": ["frame.png", "frame_n.png", "frame_depth.png"]}
LARGE = ["sheet", "frame"]
PALETTE = json.dumps([[i % 4 / 3, i // 4 % 4 / 3, i // 16] for i in range(32)])
FEATURES = {
    "antialiasing": ["antialias=true"],
    "generated normals": ["--normal=none"],
    "smooth normals": ["normal.smooth=4"],
    "cast shadows": ["shadows.cast=true"],
    "specular and Fresnel": ["specular.strength=0.3", "fresnel.strength=0.3"],
    "fog": ["fog.strength=0.5"],
    "Canny": ['lines.2={"source":"luminance","operator":"canny","threshold":0.2}'],
    "valley": ['lines.2={"operator":"valley","width":2}'],
    "hatching": ['halftone.1={"pattern":"crosshatch","jitter":0.5}'],
    "glow": ["glow.strength=0.5"],
    "32 colours, dithered": [f"palette.colors={PALETTE}", "palette.dither=1"],
}
WIDTHS = {"outline": ["outline.width={}"], "line": ["lines.0.width={}"],
          "rim": ["rim.thickness={}"], "blur": ["normal.smooth={}"],
          "glow": ["glow.strength=0.5", "glow.radius={}"]}


@dataclass
class Row:
    work: str
    ratio: float
    detail: str
    least: float | None = None
    most: float | None = None

    def __str__(self) -> str:
        target = (f"at least {self.least:g}" if self.least else
                  f"at most {self.most:g}" if self.most else "")
        is_missed = not (self.least or 0) <= self.ratio <= (self.most or self.ratio)
        return (f"| {self.work} | {target} | {self.ratio:.2f}{' **missed**' * is_missed} "
                f"| {self.detail} |")


def time_row(work: str, pair: Iterable[Cost], least: float | None = None,
             most: float | None = None) -> Row:
    first, second = pair
    return Row(work, first.wall / second.wall,
               f"{first.wall * 1e3:.0f} / {second.wall * 1e3:.0f} ms", least, most)


@dataclass
class Bench:
    celbake: Path
    tools: Path
    inputs: Path
    watch: Stopwatch

    def output(self, workload: str) -> Path:
        return self.watch.out / ("" if workload in ("sprites", "many") else "out.png")

    def bake(self, workload: str, *settings: str, preset: str = "") -> Command:
        """A setting that starts with a dash is passed on as an option."""
        return [self.celbake, "-q", "-p", preset or HERE / "preset.json",
                self.inputs / WORKLOADS.get(workload, [workload])[0], "-o", self.output(workload),
                *(s if s.startswith("-") else f"--set={s}" for s in settings)]

    def peers(self, workload: str) -> dict[str, Command]:
        paths = [*(self.inputs / name for name in WORKLOADS[workload]), self.output(workload)]
        return {"libvips": [self.tools / "vips-peer", *paths],
                "OpenCV": [sys.executable, HERE / "peers/opencv.py", *paths]}

    @cached_property
    def reference(self) -> dict[str, dict[str, Cost]]:
        return {workload: self.watch.race({**self.peers(workload), "celbake": self.bake(workload)})
                for workload in WORKLOADS}

    def fastest_peer(self, workload: str) -> str:
        return min(self.peers(workload), key=lambda name: self.reference[workload][name].wall)

    def headline(self) -> Iterator[Row]:
        for workload, costs in self.reference.items():
            peer = self.fastest_peer(workload)
            yield time_row(f"{workload}: fastest peer ({peer}) / celbake",
                           (costs[peer], costs["celbake"]), least=4)
        for workload in LARGE:
            ours, theirs = (self.reference[workload][n].mebibytes for n in ("celbake", "libvips"))
            yield Row(f"{workload}: peak memory / libvips's", ours / theirs,
                      f"{ours:.0f} / {theirs:.0f} MiB", most=0.5)

    def sizes(self) -> Iterator[Row]:
        for workload in WORKLOADS:
            best = self.watch.once(self.bake(workload, "output.compression=best")).written
            usual = self.watch.once(self.bake(workload)).written
            libpng = sum(map(libpng_size, self.watch.out.iterdir()))
            for name, size, most in ("default", usual, 1.1), ("best", best, 0.95):
                yield Row(f"{workload}: file size, {name} / libpng's", size / libpng,
                          f"{size / 1e6:.2f} / {libpng / 1e6:.2f} MB", most=most)

    def threads(self) -> Iterator[Row]:
        for workload in WORKLOADS:
            costs = self.watch.race({j: self.bake(workload, j) for j in ("-j1", "-j2")})
            yield time_row(f"{workload}: one thread / two", costs.values(), least=1.8)

    def presets(self) -> Iterator[Row]:
        names = sorted(path.stem for path in HERE.glob("../../presets/*.json"))
        for workload in LARGE:
            peer = self.peers(workload)[self.fastest_peer(workload)]
            costs = self.watch.race({"": peer, **{n: self.bake(workload, preset=n) for n in names}})
            for name in names:
                yield time_row(f"{workload}: `-p {name}` / the peer's reference job",
                               (costs[name], costs[""]), most=1)

    def features(self) -> Iterator[Row]:
        for workload in LARGE:
            costs = self.watch.race({name: self.bake(workload, *FEATURES.get(name, []))
                                     for name in ("", *FEATURES)})
            for name in FEATURES:
                if workload == "frame" or name not in ("cast shadows", "fog"):  # these need depth
                    yield time_row(f"{workload}: with {name} / without", (costs[name], costs[""]),
                                   most=2)

    def widths(self) -> Iterator[Row]:
        for name, settings in WIDTHS.items():
            costs = self.watch.race({width: self.bake("sheet", *(s.format(width) for s in settings))
                                     for width in ("64", "4")})
            yield time_row(f"sheet: {name} of 64 pixels / of 4", costs.values(), most=2)

    def startup(self) -> Iterator[Row]:
        times = start_to_exit({"sprite": self.bake("icon.png"), "true": ["/bin/true"],
                               "libraries": [self.tools / "idle"]})
        for work, name, most in (("one 64x64 sprite", "sprite", 3),
                                 ("an empty program with celbake's libraries", "libraries", None)):
            yield Row(f"{work} / `/bin/true`", times[name] / times["true"],
                      f"{times[name] * 1e3:.2f} / {times['true'] * 1e3:.2f} ms", most=most)
        script = 'printf "%s\\0" "$0"/s????.png | xargs -0 -P2 -n1 "$@"'
        each: Command = ["sh", "-c", script, self.inputs / "sprites", self.celbake, "-q",
                         "-p", HERE / "preset.json", "-o", self.watch.out]
        costs = self.watch.race({"default": each, "one": [*each, "-j1"]})
        yield time_row("1,000 sprites under `xargs -P2 -n1` / with `-j1`, give or take noise",
                       costs.values(), most=1.05)

    def scaling(self) -> Iterator[Row]:
        costs = self.watch.race({
            "tall": self.bake("tall.png"), "short": self.bake("short.png"),
            "tall grid": self.bake("tall.png", "--grid=32x32"),
            "short grid": self.bake("short.png", "--grid=32x32"),
            "many": self.bake("many"),
            "few": self.bake("sprites"),
            "grid": self.bake("sheet", "--grid=256x256"), "plain": self.bake("sheet")})
        yield time_row("10 times the pixels", (costs["tall"], costs["short"]), most=11)
        tall, short = costs["tall"].mebibytes, costs["short"].mebibytes
        yield Row("10 times the height: peak memory", tall / short, f"{tall:.0f} / {short:.0f} MiB")
        yield time_row("10 times the frames", (costs["tall grid"], costs["short grid"]), most=11)
        yield time_row("10 times the files", (costs["many"], costs["few"]), most=11)
        yield time_row("sheet: with `--grid` / without", (costs["grid"], costs["plain"]), most=1.15)

    def encodings(self) -> Iterator[Row]:
        for encoding, (extension, _) in variants.ENCODINGS.items():
            albedo, normal = (variants.encoded(self.inputs, encoding, stem)
                              for stem in ("frame", "frame_n"))
            out = self.watch.out / f"out.{extension}"
            costs = self.watch.race({
                "libvips": [self.tools / "vips-peer", albedo, normal, out],
                "celbake": [self.celbake, "-q", "-p", HERE / "preset.json", albedo, "-o", out]})
            yield time_row(f"frame as {encoding}: libvips / celbake", costs.values(), least=1)

    def exr(self) -> Iterator[Row]:
        shot = self.inputs / "shot.exr"
        if not shot.exists():
            renders.make_shot(shot)
        layer = ",".join(f"ViewLayer.DiffCol.{letter}" for letter in "RGB")
        costs = self.watch.race({
            "celbake": self.bake(shot.name, preset="cel"),
            "oiiotool": ["oiiotool", f"-i:ch={layer}", shot, "-d", "uint8",
                         "-o", self.output(shot.name)]})
        yield time_row("1080p EXR: `-p cel` / oiiotool turning one layer into a PNG",
                       costs.values(), most=0.5)

    def diff(self) -> Iterator[Row]:
        odiff = next(self.tools.glob("node_modules/@odiff/*/odiff"))  # not its wrapper in Node
        for work, name in ("that differ", "changed.png"), ("encoded differently", "resaved.png"):
            pair = [self.inputs / "sheet.png", self.inputs / name]
            costs = self.watch.race({"odiff": [odiff, "-t", "0", *pair],
                                     "celbake": [self.celbake, "diff", *pair]},
                                    {"odiff": 22, "celbake": 1} if name == "changed.png" else {})
            yield time_row(f"diff of sheets {work}: odiff / celbake", costs.values(), least=2)
        folders = [self.inputs / "expected", self.inputs / "actual"]
        requests = self.inputs / "odiff-requests"
        requests.write_text("".join(
            json.dumps({"requestId": number, "base": str(path), "options": {"threshold": 0},
                        "compare": str(folders[1] / path.name),
                        "output": str(self.watch.out / path.name)}) + "\n"
            for number, path in enumerate(sorted(folders[0].iterdir()))))
        script = "".join(f'split -n l/{i + 1}/{CORES} "$1" | "$0" --server & '
                         for i in range(CORES)) + "wait"
        costs = self.watch.race({"odiff": ["sh", "-c", script, odiff, requests],
                                 "celbake": [self.celbake, "diff", *folders, "-o", self.watch.out]},
                                {"celbake": 1})
        yield time_row("diff of 1,000 pairs, with pictures: an odiff server a core / celbake",
                       costs.values(), least=2)

    def floor(self) -> Iterator[Row]:
        for workload, names in WORKLOADS.items():
            self.watch.once(self.bake(workload))
            read = [path for name in names for path in
                    self.inputs.glob(f"{name}/*" if workload == "sprites" else name)]
            seconds = (sum(codec_seconds(path, deflate=False) for path in read) +
                       sum(codec_seconds(path, deflate=True) for path in self.watch.out.iterdir()))
            ours, floor = self.reference[workload]["celbake"].wall, seconds / CORES
            yield Row(f"{workload}: celbake / inflate and deflate alone on {CORES} cores",
                      ours / floor, f"{ours * 1e3:.0f} / {floor * 1e3:.0f} ms")
        yield from map(self.serial_share, LARGE)

    def serial_share(self, workload: str) -> Row:
        """Maps are decoded side by side, but each by one thread; the longest is the limit."""
        command = [word for word in self.bake(workload, "-j1", "-v") if word != "-q"]
        report = subprocess.run(command, check=True, capture_output=True, text=True).stderr
        stages = {name: float(ms)
                  for name, ms in re.findall(r"^  (\S.*?) +([\d.]+) ms", report, re.M)}
        total = float(re.findall(r"in ([\d.]+) ms", report)[0])
        limit = max((name for name in stages if name.startswith("decode")), key=stages.__getitem__)
        outside = max(total - sum(stages.values()), 0)
        allowed = total / (outside + max(stages[limit], sum(stages.values()) / 16))
        return Row(f"{workload}: speed-up that 16 cores would allow", allowed,
                   f"of {total:.0f} ms, {stages[limit]:.0f} are `{limit}`, {outside:.0f} start-up")


GROUPS: dict[str, Callable[[Bench], Iterator[Row]]] = {
    group.__name__: group for group in (
        Bench.headline, Bench.sizes, Bench.threads, Bench.presets, Bench.features, Bench.widths,
        Bench.startup, Bench.scaling, Bench.encodings, Bench.exr, Bench.diff, Bench.floor)}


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
        watch = Stopwatch(Path(scratch, "out"), args.runs)
        bench = Bench(args.celbake.resolve(), args.tools, inputs, watch)
        for group in args.only:
            for row in GROUPS[group](bench):
                print(row, flush=True)


if __name__ == "__main__":
    main()
