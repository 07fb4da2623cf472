"""The aarch64 build gives the pixels that the native one does. `make test-arm` runs this."""
import os

import pytest
from builds.other_build import JOBS, assert_same_pixels


@pytest.mark.parametrize("job", JOBS)
def test_same_pixels_on_arm(job):
    build = os.environ["CELBAKE_ARM_BUILD"]
    assert_same_pixels(["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu",
                        "-E", f"LD_LIBRARY_PATH={build}/sysroot/lib", f"{build}/celbake"], job)
