"""The built-in presets, which are what people run."""
from collections.abc import Iterator
from dataclasses import replace
from statistics import median

from workbench import PRESETS, Bench, Row, memory_row, time_row

LEAN_PRESETS = ["cel", "comic", "manga"]


def presets(bench: Bench, workload: str) -> Iterator[Row]:
    peer = bench.fastest_peer(workload)
    costs = bench.watch.race({peer: bench.peers(workload)[peer],
                              **{name: bench.bake(workload, preset=name) for name in PRESETS}})
    slowest = max(PRESETS, key=lambda name: costs[name].wall)
    typical = replace(costs[slowest], wall=median(costs[name].wall for name in PRESETS))
    against = f"{workload}: {peer}'s reference job"
    yield time_row(f"{against} / the median preset", (costs[peer], typical), least=3)
    yield time_row(f"{against} / the slowest preset (`{slowest}`)", (costs[peer], costs[slowest]),
                   least=2.2)
    for name in PRESETS:
        yield time_row(f"{against} / `-p {name}`", (costs[peer], costs[name]))
    for name in LEAN_PRESETS:
        yield memory_row(f"{workload}: peak memory of `-p {name}` / libvips's",
                         (costs[name], bench.reference(workload)["libvips"]), most=0.75)


def presets_sheet(bench: Bench) -> Iterator[Row]:
    return presets(bench, "sheet")


def presets_frame(bench: Bench) -> Iterator[Row]:
    return presets(bench, "frame")


def heights(bench: Bench) -> Iterator[Row]:
    for name in PRESETS:
        costs = bench.watch.race({image: bench.bake(image, preset=name)
                                  for image in ("tall.png", "short.png")})
        yield memory_row(f"10 times the height: peak memory of `-p {name}`", costs.values(), 1.5)
