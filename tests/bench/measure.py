"""Timing whole processes side by side."""
import os
import shlex
import shutil
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass
from pathlib import Path
from statistics import median

Command = Sequence[str | Path]
CRASHED = (134, 139)  # by SIGABRT and by SIGSEGV


@dataclass
class Cost:
    wall: float  # seconds
    cpu: float
    mebibytes: float  # at the peak
    written: float  # bytes


@dataclass
class Stopwatch:
    out: Path  # the folder that commands write to; it is emptied before each run
    runs: int

    def once(self, command: Command, status: int = 0, retries: int = 0) -> Cost:
        """GNU time reads the peak memory, which would otherwise count this process's."""
        shutil.rmtree(self.out, ignore_errors=True)
        self.out.mkdir()
        peak = self.out.with_name("peak")
        start = time.perf_counter()
        process = subprocess.Popen(["time", "-q", "-f%M", "-o", peak, *command],
                                   stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, result, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(result)
        if process.returncode in CRASHED and retries:
            return self.once(command, status, retries - 1)
        if process.returncode != status:
            sys.exit(f"status {process.returncode}: {shlex.join(map(str, command))}")
        return Cost(wall, usage.ru_utime + usage.ru_stime, int(peak.read_text()) / 1024,
                    sum(path.stat().st_size for path in self.out.rglob("*")))

    def race(self, commands: Mapping[str, Command],
             statuses: Mapping[str, int] | None = None) -> dict[str, Cost]:
        """Takes turns, so that a noisy moment costs every command alike, and gives medians."""
        costs: dict[str, list[Cost]] = {name: [] for name in commands}
        for _ in range(self.runs):
            for name, command in commands.items():
                # On the folder of sprites, the libvips peer now and then crashes.
                retries = 3 if name == "libvips" else 0
                costs[name].append(self.once(command, (statuses or {}).get(name, 0), retries))
        return {name: Cost(*(median(column) for column in zip(*map(astuple, runs))))
                for name, runs in costs.items()}


def start_to_exit(commands: Mapping[str, Command], runs: int = 300) -> dict[str, float]:
    """Median seconds of commands that are too short to be timed through another process."""
    times: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(runs):
        for name, command in commands.items():
            start = time.perf_counter()
            _, status = os.waitpid(os.posix_spawn(command[0], tuple(command), os.environ), 0)
            times[name].append(time.perf_counter() - start)
            if status:
                sys.exit(f"failed: {shlex.join(map(str, command))}")
    return {name: median(seconds) for name, seconds in times.items()}
