"""The reference job: against the peers, against libpng's files, and against PNG's own cost."""
import re
import subprocess
from collections.abc import Iterator

from workbench import CORES, LARGE, WORKLOADS, Bench, Row, memory_row, time_row
from yardsticks import codec_seconds, libpng_size


def headline(bench: Bench) -> Iterator[Row]:
    for workload in WORKLOADS:
        costs, peer = bench.reference(workload), bench.fastest_peer(workload)
        yield time_row(f"{workload}: fastest peer ({peer}) / celbake",
                       (costs[peer], costs["celbake"]), least=4)
    for workload in LARGE:
        costs = bench.reference(workload)
        yield memory_row(f"{workload}: peak memory / libvips's",
                         (costs["celbake"], costs["libvips"]), most=0.5)


def avx2(bench: Bench) -> Iterator[Row]:
    for workload in WORKLOADS:
        peer = bench.fastest_peer(workload)
        costs = bench.watch.race({peer: bench.peers(workload)[peer],
                                  "celbake": ["env", "CELBAKE_CPU=avx2", *bench.bake(workload)]})
        yield time_row(f"{workload}: fastest peer ({peer}) / celbake without AVX-512",
                       costs.values(), least=4)


def sizes(bench: Bench) -> Iterator[Row]:
    for workload in WORKLOADS:
        best = bench.watch.once(bench.bake(workload, "output.compression=best")).written
        usual = bench.watch.once(bench.bake(workload)).written
        libpng = sum(map(libpng_size, bench.watch.out.iterdir()))
        for name, size, most in ("default", usual, 1.1), ("best", best, 0.95):
            yield Row(f"{workload}: file size, {name} / libpng's", size / libpng,
                      f"{size / 1e6:.2f} / {libpng / 1e6:.2f} MB", most=most)


def threads(bench: Bench) -> Iterator[Row]:
    for workload in WORKLOADS:
        costs = bench.watch.race({j: bench.bake(workload, j) for j in ("-j1", "-j2")})
        yield time_row(f"{workload}: one thread / two", costs.values(), least=1.8)


def serial_share(bench: Bench, workload: str) -> Row:
    """Maps are decoded side by side, but each by one thread; the longest is the limit."""
    command = [word for word in bench.bake(workload, "-j1", "-v") if word != "-q"]
    report = subprocess.run(command, check=True, capture_output=True, text=True).stderr
    stages = {name: float(ms)
              for name, ms in re.findall(r"^  (\S.*?) +([\d.]+) ms", report, re.M)}
    total = float(re.findall(r"in ([\d.]+) ms", report)[0])
    limit = max((name for name in stages if name.startswith("decode")), key=stages.__getitem__)
    outside = max(total - sum(stages.values()), 0)
    allowed = total / (outside + max(stages[limit], sum(stages.values()) / 16))
    return Row(f"{workload}: speed-up that 16 cores would allow", allowed,
               f"of {total:.0f} ms, {stages[limit]:.0f} are `{limit}`, {outside:.0f} start-up")


def floor(bench: Bench) -> Iterator[Row]:
    for workload, names in WORKLOADS.items():
        bench.watch.once(bench.bake(workload))
        read = [path for name in names for path in
                bench.inputs.glob(f"{name}/*" if workload == "sprites" else name)]
        seconds = (sum(codec_seconds(path, deflate=False) for path in read) +
                   sum(codec_seconds(path, deflate=True) for path in bench.watch.out.iterdir()))
        ours, floor = bench.reference(workload)["celbake"].wall, seconds / CORES
        yield Row(f"{workload}: celbake / inflate and deflate alone on {CORES} cores",
                  ours / floor, f"{ours * 1e3:.0f} / {floor * 1e3:.0f} ms")
    yield from (serial_share(bench, workload) for workload in LARGE)
