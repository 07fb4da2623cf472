"""From one small file to very many, and builds that have nothing to do."""
from collections.abc import Iterator

import variants
from measure import Command, start_to_exit
from workbench import HERE, Bench, Row, memory_row, time_row


def startup(bench: Bench) -> Iterator[Row]:
    times = start_to_exit({"sprite": bench.bake("icon.png"), "true": ["/bin/true"],
                           "cel": bench.bake("icon.png", preset="cel"),
                           "libraries": [bench.tools / "idle"]})
    for work, name, most in (("one 64x64 sprite", "sprite", 3),
                             ("one 64x64 sprite under `-p cel`", "cel", None),
                             ("an empty program with celbake's libraries", "libraries", None)):
        yield Row(f"{work} / `/bin/true`", times[name] / times["true"],
                  f"{times[name] * 1e3:.2f} / {times['true'] * 1e3:.2f} ms", most=most)
    script = 'printf "%s\\0" "$0"/s????.png | xargs -0 -P2 -n1 "$@"'
    each: Command = ["sh", "-c", script, bench.inputs / "sprites", bench.celbake, "-q",
                     "-p", HERE / "preset.json", "-o", bench.watch.out]
    costs = bench.watch.race({"default": each, "one": [*each, "-j1"]})
    yield time_row("1,000 sprites under `xargs -P2 -n1` / with `-j1`, give or take noise",
                   costs.values(), most=1.05)


def scaling(bench: Bench) -> Iterator[Row]:
    variants.copy_sprites(bench.inputs, "many", 10)
    costs = bench.watch.race({
        "tall": bench.bake("tall.png"), "short": bench.bake("short.png"),
        "tall grid": bench.bake("tall.png", "--grid=32x32"),
        "short grid": bench.bake("short.png", "--grid=32x32"),
        "many": bench.bake("many"),
        "few": bench.bake("sprites"),
        "grid": bench.bake("sheet", "--grid=256x256"), "plain": bench.bake("sheet")})
    yield time_row("10 times the pixels", (costs["tall"], costs["short"]), most=11)
    yield memory_row("10 times the height: peak memory", (costs["tall"], costs["short"]), 1.5)
    yield time_row("10 times the frames", (costs["tall grid"], costs["short grid"]), most=11)
    yield time_row("10 times the files", (costs["many"], costs["few"]), most=11)
    yield time_row("sheet: with `--grid` / without", (costs["grid"], costs["plain"]), most=1.15)


def sync(bench: Bench) -> Iterator[Row]:
    variants.copy_sprites(bench.inputs, "most", 20)
    for count, workload in ("1,000", "sprites"), ("20,000", "most"):
        synced = bench.watch.out.with_name(f"synced-{workload}")
        synced.mkdir()
        command = bench.bake(workload, "--sync", preset="cel", to=synced)
        bake = bench.watch.once(command)
        bench.watch.once(command)  # files younger than the record are looked into once more
        idle = bench.watch.race({"": command})[""]
        yield time_row(f"{count} sprites: a first `--sync` / one with nothing to do", (bake, idle),
                       least=25)
