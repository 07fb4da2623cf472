"""The manual's recipe for several machines, against an sshd of the test's own on loopback."""
import os
import socket
import subprocess
import time
from pathlib import Path

import pytest

from project import files, pair, recipe, shell
from support import CELBAKE, run


@pytest.fixture
def ssh_command(tmp_path):
    """An ssh that reaches the server under any host name, and works in a folder of its own."""
    shell("mkdir remote; for key in host user; do ssh-keygen -q -t ed25519 -N '' -f $key; done")
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    Path("sshd_config").write_text(f"""
        ListenAddress 127.0.0.1:{port}
        HostKey {tmp_path}/host
        AuthorizedKeysFile {tmp_path}/user.pub
        AuthenticationMethods publickey
        StrictModes no
        PidFile none
        SetEnv HOME={tmp_path}/remote PATH={CELBAKE.parent}:/usr/bin:/bin
        ForceCommand cd {tmp_path}/remote && eval "$SSH_ORIGINAL_COMMAND"
        """)
    Path("known_hosts").write_text("server " + Path("host.pub").read_text())
    Path("ssh_config").write_text(f"""
        HostName 127.0.0.1
        Port {port}
        HostKeyAlias server
        UserKnownHostsFile {tmp_path}/known_hosts
        IdentityFile {tmp_path}/user
        IdentitiesOnly yes
        IdentityAgent none
        BatchMode yes
        """)
    if os.geteuid() == 0:
        os.makedirs("/run/sshd", exist_ok=True)  # as root, sshd needs it to drop privileges in
    log = tmp_path / "sshd.log"
    log.touch()
    command = ["/usr/sbin/sshd", "-D", "-f", tmp_path / "sshd_config", "-E", log]
    with subprocess.Popen(command) as sshd:
        try:
            while "Server listening" not in log.read_text():
                assert sshd.poll() is None, log.read_text()
                time.sleep(0.02)
            yield f"ssh -F {tmp_path}/ssh_config"
        finally:
            sshd.terminate()


def test_remote_bytes_equal_local_ones(ssh_command, tmp_path):
    pair("art/a", "art/deep/b c", size=48)
    pair("art/d", size=64)
    Path("look.json").write_text('{"extends": "comic"}')
    shell(recipe("--sshlogin"), PARALLEL_SSH=ssh_command, HOME=str(tmp_path))
    run("art", "-p", "look.json", "-o", "local/")
    assert files("baked/art") == files("local") and len(files("local")) == 3
    assert "Accepted publickey" in Path("sshd.log").read_text()
    assert not list(Path("remote").rglob("*.png"))
