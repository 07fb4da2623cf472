"""No race, hang or changed pixel under ThreadSanitizer. `make test-threads` runs this."""
import os

import pytest
from builds.other_build import JOBS, SAMPLES, assert_same_pixels, call

# LLVM's OpenMP runtime is not instrumented; its tool Archer tells the sanitizer what it orders.
SANITIZER = {"TSAN_OPTIONS": "ignore_noninstrumented_modules=1:halt_on_error=1:exitcode=99"}
TINY_TILES = {"CELBAKE_TILE": "32x8", **SANITIZER}


@pytest.fixture
def program():
    return os.environ["CELBAKE_THREADS_BUILD"] + "/celbake"


@pytest.mark.parametrize("job", JOBS)
def test_every_job(program, job):
    assert_same_pixels([program, "-j7"], job, **TINY_TILES)


@pytest.mark.parametrize("threads", [1, 2, 61])
@pytest.mark.parametrize("job", ["comic-walk", "whole-frame", "padded", "batch"])
def test_other_thread_counts(program, job, threads):
    assert_same_pixels([program, f"-j{threads}"], job, **TINY_TILES)


@pytest.mark.parametrize("limit", [{"OMP_THREAD_LIMIT": "1"}, {"OMP_DYNAMIC": "true"}], ids=str)
def test_a_smaller_team_than_was_asked_for(program, limit):
    assert_same_pixels([program, "-j61"], "comic-walk", **TINY_TILES, **limit)


@pytest.mark.parametrize("threads", [2, 7, 61])
def test_diff(program, threads):
    for compression in "fast", "best":
        call([os.environ["CELBAKE"], f"{SAMPLES}/walk.png", "-o", f"{compression}.png",
              "-s", f"output.compression={compression}"])
    call([program, "diff", "fast.png", "best.png"], OMP_NUM_THREADS=str(threads), **SANITIZER)
