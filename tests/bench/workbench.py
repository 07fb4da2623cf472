"""What the groups of rows share: the commands that are timed, and a row of the table."""
import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from measure import Command, Cost, Stopwatch

HERE = Path(__file__).resolve().parent
CORES = len(os.sched_getaffinity(0))
WORKLOADS = {"sheet": ["sheet.png", "sheet_n.png"], "sprites": ["sprites"],
             "frame": ["frame.png", "frame_n.png", "frame_depth.png"]}
LARGE = ["sheet", "frame"]
PRESETS = sorted(path.stem for path in HERE.glob("../../presets/*.json"))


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


def memory_row(work: str, pair: Iterable[Cost], most: float | None = None) -> Row:
    first, second = (cost.mebibytes for cost in pair)
    return Row(work, first / second, f"{first:.0f} / {second:.0f} MiB", most=most)


@dataclass
class Bench:
    celbake: Path
    tools: Path
    inputs: Path
    watch: Stopwatch
    references: dict[str, dict[str, Cost]] = field(default_factory=dict)

    def output(self, workload: str) -> Path:
        return self.watch.out / ("" if (self.inputs / workload).is_dir() else "out.png")

    def bake(self, workload: str, *settings: str, preset: str = "", to: str | Path = "") -> Command:
        """A setting that starts with a dash is passed on as an option."""
        return [self.celbake, "-q", "-p", preset or HERE / "preset.json",
                self.inputs / WORKLOADS.get(workload, [workload])[0],
                "-o", self.watch.out / to if to else self.output(workload),
                *(s if s.startswith("-") else f"--set={s}" for s in settings)]

    def peers(self, workload: str) -> dict[str, Command]:
        paths = [*(self.inputs / name for name in WORKLOADS[workload]), self.output(workload)]
        return {"libvips": [self.tools / "vips-peer", *paths],
                "OpenCV": [sys.executable, HERE / "peers/opencv.py", *paths]}

    def reference(self, workload: str) -> dict[str, Cost]:
        """The reference job, by each peer and by celbake. It is timed once for all groups."""
        if workload not in self.references:
            self.references[workload] = self.watch.race(
                {**self.peers(workload), "celbake": self.bake(workload)})
        return self.references[workload]

    def fastest_peer(self, workload: str) -> str:
        return min(self.peers(workload), key=lambda name: self.reference(workload)[name].wall)
