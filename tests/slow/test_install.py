"""Getting the program from a clone, from the archive and from the .deb, with no sources left."""
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from support import ROOT, load, run

# A make that runs the tests must not pass its flags on.
ENV = {name: value for name, value in os.environ.items()
       if "MAKE" not in name and name not in ("MANPATH", "CFLAGS")}
JOBS = f"-j{os.cpu_count()}"


def call(*command, status=0, **env):
    result = subprocess.run(command, env={**ENV, **env}, text=True, timeout=1200,
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assert result.returncode == status, result.stdout
    return result.stdout


def files_in(folder):
    return {str(path.relative_to(folder)) for path in Path(folder).rglob("*") if path.is_file()}


def unpack_archive():
    call("make", "-C", ROOT, "dist", f"BUILD={Path.cwd()}/dist")
    [archive] = Path("dist").glob("celbake-*.tar.gz")
    call("tar", "-xzf", archive)
    Path(archive.name.removesuffix(".tar.gz")).rename("source")


def assert_works_without_sources(prefix):
    shutil.rmtree("source")
    for path in ROOT.glob("samples/hero*.png"):
        shutil.copy(path, ".")
    path = f"{Path(prefix).resolve()}/bin:/usr/bin:/bin"
    call("celbake", "-p", "comic", "hero.png", "-o", "out.png", PATH=path)
    run("-p", "comic", "hero.png", "-o", "expected.png")
    assert (load("out.png") == load("expected.png")).all()
    for page in "celbake", "celbake-preset":
        assert call("man", "-w", page, PATH=path).startswith(str(Path(prefix).resolve()))
        assert "DESCRIPTION" in call("man", page, PATH=path)


def test_from_a_git_url():
    if not (ROOT / ".git").exists():
        pytest.skip("these sources are not a git checkout")
    call("git", "clone", ROOT.as_uri(), "source")
    call("make", "-C", "source", JOBS, "install", f"PREFIX={Path.cwd()}/prefix")
    assert call("git", "-C", "source", "status", "--porcelain") == ""
    assert_works_without_sources("prefix")


def test_from_the_archive_and_uninstalling():
    unpack_archive()
    staged = [f"DESTDIR={Path.cwd()}/staged here", "PREFIX=/opt/celbake"]
    call("make", "-C", "source", JOBS, "install", *staged)
    assert files_in("staged here/opt/celbake") == {
        "bin/celbake-tune", "share/man/man1/celbake-tune.1",
        "bin/celbake", "share/man/man1/celbake.1", "share/man/man5/celbake-preset.5",
        "share/bash-completion/completions/celbake", "share/zsh/site-functions/_celbake",
        "share/fish/vendor_completions.d/celbake.fish", "share/celbake/preset.schema.json",
        *(f"share/celbake/presets/{path.name}" for path in ROOT.glob("presets/*.json"))}
    call("make", "-C", "source", "uninstall", *staged)
    assert files_in("staged here") == set()

    call("make", "-C", "source", "install", f"PREFIX={Path.cwd()}/prefix")
    assert_works_without_sources("prefix")


def test_from_the_deb():
    unpack_archive()
    call("make", "-C", "source", "deb")
    [package] = Path("source/build").glob("celbake_*.deb")
    call("lintian", "--fail-on", "error,warning", package)
    depends = call("dpkg-deb", "--field", package, "Depends")
    for library in ("libpng16 libjpeg libcjson libdeflate libisal libexpat libgomp libgif "
                    "libwebp").split():
        assert library in depends
    call("dpkg-deb", "--extract", package, "root")
    assert_works_without_sources("root/usr")


def test_a_missing_library_is_named_with_its_package():
    said = call("make", "-C", ROOT, f"BUILD={Path.cwd()}/build", status=2, PKG_CONFIG_LIBDIR="none")
    assert "libisal is missing; install it (Debian: libisal-dev)" in said
    assert not Path("build").exists()
