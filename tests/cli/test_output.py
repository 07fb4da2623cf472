"""An output is the old file or a whole new one, whatever happens."""
import ctypes
import os
import resource
import signal
import stat
import struct
import subprocess
import time
import zlib
from pathlib import Path

import pytest

from project import files, noisy_pair, pair, refusal, shell
from support import CELBAKE, run


def mode_of(path):
    return stat.S_IMODE(os.stat(path).st_mode)


def test_modes():
    pair("a")
    run("a.png", "-o", "new/out.png", umask=0o027)
    assert (mode_of("new"), mode_of("new/out.png")) == (0o750, 0o640)
    os.chmod("new/out.png", 0o604)
    run("a.png", "-o", "new/out.png")
    assert mode_of("new/out.png") == 0o604


def test_links_are_followed():
    pair("a")
    os.mkdir("links")
    os.symlink("second.png", "links/first.png")
    os.symlink("../real/out.png", "links/second.png")
    for _ in ("dangling", "existing"):
        run("a.png", "-o", "links/first.png")
        assert files("real") == {"out.png": run("a.png").stdout}
    assert all(path.is_symlink() for path in Path("links").iterdir())
    os.symlink("loop.png", "loop.png")
    assert "loop.png" in refusal("a.png", "-o", "loop.png")


def test_pipes_and_devices_are_written_through():
    pair("a")
    os.mkfifo("pipe")
    shell("cat pipe > 1 & celbake a.png -o pipe; wait; celbake a.png -o /dev/null\n"
          "celbake a.png -o /dev/stdout | cat > 2\n"
          "echo old > 3; celbake a.png -o /dev/stdout >> 3")
    expected = run("a.png").stdout
    assert [Path(name).read_bytes() for name in "123"] == [expected, expected, b"old\n" + expected]
    assert Path("pipe").is_fifo()


def test_a_pipe_never_gets_the_end_after_an_error():
    noisy_pair("a", 300)
    Path("a.png").write_bytes(Path("a.png").read_bytes()[:-20])
    assert b"IEND" not in run("a.png", status=2).stdout


@pytest.mark.parametrize("had_output", [True, False])
def test_a_failed_write_keeps_the_old_output(had_output):
    noisy_pair("a", 256)
    if had_output:
        run("a.png", "-p", "noir", "-o", "out.png")
    assert refusal("a.png", "-o", "out.png", preexec_fn=lambda: resource.setrlimit(
        resource.RLIMIT_FSIZE, (512, 512))).startswith("celbake: out.png: ")


def test_a_full_disk_stops_a_batch():
    pair(*"abcd")
    os.mkdir("out")
    os.symlink("/dev/full", "out/b.png")
    assert run(".", "-o", "out", "-j1", status=2).stderr.splitlines() == [
        "celbake: out/b.png: cannot write: No space left on device",
        "celbake: out: the disk is full; stopped with 2 of 4 inputs not tried"]
    assert list(files("out")) == ["a.png"]


def give_up_overriding_permissions():
    drop_from_bounding_set, override_capabilities = 24, (1, 2)
    for capability in override_capabilities:
        ctypes.CDLL(None).prctl(drop_from_bounding_set, capability, 0, 0, 0)


def test_folders_that_are_shut():
    pair("art/a/x", "art/b/x", "art/c/x")
    run("art/a/x.png", "-p", "noir", "-o", "shut/x.png")
    os.chmod("shut", 0o555)
    assert "shut/x.png: cannot write: Permission denied" in refusal(
        "art/a/x.png", "-o", "shut/", preexec_fn=give_up_overriding_permissions)
    os.chmod("art/b", 0)
    result = run("art", "-o", "out/", status=2, preexec_fn=give_up_overriding_permissions)
    os.chmod("art/b", 0o755)
    assert "art/b/: cannot list" in result.stderr and list(files("out")) == ["a/x.png", "c/x.png"]


@pytest.mark.parametrize("command", [
    "a.png >&-", "a.png > /dev/full", "--help > /dev/full", "a.png -o o.png --json > /dev/full",
    "a.png --dry-run >&-", ". --json -j2 -o o/ > /dev/full"])
def test_standard_output_that_fails(command):
    pair(*"abcd")
    [line] = shell(f"2>&1 celbake {command}", status=2).splitlines()
    cause = "No space left on device" if "full" in command else "Bad file descriptor"
    assert line == f"celbake: standard output: cannot write: {cause}"


def test_closed_descriptors_do_not_become_files():
    pair("a")
    os.remove("a_n.png")
    shell("celbake a.png -v -o out.png <&- >&- 2>&-")
    assert Path("out.png").read_bytes() == run("a.png").stdout
    assert "standard input" in shell("celbake - -o x.png 2>&1 <&-", status=2)


def test_a_reader_that_has_gone():
    pair("a")
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run([CELBAKE, "a.png"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (-signal.SIGPIPE, b"")


def start_and_stall(stem, *arguments, **options):
    """Return a run that has begun its output, and the rest of its input, for which it waits."""
    data, before = Path(f"{stem}.png").read_bytes(), set(Path().glob(".celbake-*"))
    process = subprocess.Popen([CELBAKE, "-", "-n", f"{stem}_n.png", "-o", "out.png", *arguments],
                               stdin=subprocess.PIPE, **options)
    process.stdin.write(data[:-5000])
    process.stdin.flush()
    while not set(Path().glob(".celbake-*")) - before:
        assert process.poll() is None
        time.sleep(0.005)
    return process, data[-5000:]


@pytest.mark.parametrize("threads", ["-j1", "-j3"])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_a_signal_in_mid_write(number, threads):
    noisy_pair("a", 600)
    Path("out.png").write_text("old")
    process, _ = start_and_stall("a", threads, preexec_fn=lambda: [
        signal.signal(each, signal.SIG_DFL) for each in (signal.SIGINT, signal.SIGHUP)])
    with process:
        process.send_signal(number)
        assert process.wait(60) == -number
    assert Path("out.png").read_text() == "old"
    assert len(list(Path().glob(".*"))) == (number == signal.SIGKILL)


def keep_to_one_cpu():
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])


@pytest.mark.parametrize("arguments, variable, expected", [
    ([], "2", 2), (["-j1"], "2", 1), ([], None, 1), (["-j2"], None, 2)])
def test_how_many_threads_run(arguments, variable, expected):
    noisy_pair("a", 1000)
    env = {"OMP_NUM_THREADS": variable} if variable else {}
    process, rest = start_and_stall("a", *arguments, env=env, preexec_fn=keep_to_one_cpu)
    assert len(os.listdir(f"/proc/{process.pid}/task")) == expected
    process.communicate(rest, 60)


def test_an_ignored_signal_stays_ignored():
    noisy_pair("a", 600)
    process, rest = start_and_stall(
        "a", preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))
    process.send_signal(signal.SIGHUP)
    process.communicate(rest, 60)
    assert process.returncode == 0 and Path("out.png").read_bytes() == run("a.png").stdout


def test_a_signal_in_a_busy_batch_leaves_only_whole_files():
    pair("a")
    expected = run("a.png").stdout
    os.mkdir("art")
    for index in range(400):
        for suffix in ("", "_n"):
            os.link(f"a{suffix}.png", f"art/{index}{suffix}.png")
    for attempt in range(10):
        with subprocess.Popen([CELBAKE, "art", "-j4", "--json", "-o", f"{attempt}/"],
                              stdout=subprocess.PIPE) as process:
            process.stdout.readline()
            process.terminate()
            assert process.wait(60) in (0, -signal.SIGTERM)
        for name, data in files(str(attempt)).items():
            assert not name.startswith(".") and data == expected


def test_two_runs_on_one_output():
    noisy_pair("a", 600, seed=1)
    noisy_pair("b", 600, seed=2)
    for stem, (process, rest) in [(stem, start_and_stall(stem)) for stem in "ab"]:
        process.communicate(rest, 60)
        assert process.returncode == 0 and Path("out.png").read_bytes() == run(f"{stem}.png").stdout
    assert not list(Path().glob(".*"))


def test_an_input_that_shrinks_while_it_is_read():
    noisy_pair("a", 1000)
    Path("out.png").write_text("old")
    os.mkfifo("pipe")
    with subprocess.Popen([CELBAKE, "a.png", "-n", "pipe", "-o", "out.png"], text=True,
                          stderr=subprocess.PIPE) as process:
        with open("pipe", "wb") as pipe:  # returns once the albedo is open
            os.truncate("a.png", 1000)
            pipe.write(Path("a_n.png").read_bytes())
        assert process.stderr.read().startswith("celbake: a.png: ") and process.wait() == 2
    assert Path("out.png").read_text() == "old" and not list(Path().glob(".*"))


def test_bytes_depend_on_neither_threads_nor_time():
    pair("a", size=512)
    data, stamp = Path("a.png").read_bytes(), b"tIME" + struct.pack(">H5B", 2020, 1, 2, 3, 4, 5)
    Path("stamped.png").write_bytes(
        data[:33] + struct.pack(">I11sI", 7, stamp, zlib.crc32(stamp)) + data[33:])
    settings = ["specular.strength=1", "fresnel.strength=1", "rim.thickness=3", "glow.strength=1",
                "shadows.cast=true", "fog.strength=0.3", "normal.smooth=2"]
    look = ["-n", "a_n.png", "-z", "a_n.png", "-p", "comic", *(f"-s{each}" for each in settings)]
    [output] = {run(name, *look, "-j", threads).stdout
                for name, threads in [("a.png", 1), ("a.png", 2), ("a.png", 7), ("stamped.png", 2)]}
    at, chunks = 8, set()
    while at < len(output):
        length, kind = struct.unpack_from(">I4s", output, at)
        chunks.add(kind)
        at += length + 12
    assert chunks == {b"IHDR", b"tEXt", b"IDAT", b"IEND"}
