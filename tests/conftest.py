"""Fixtures for every test that drives the program."""
import os
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def real():
    """Other people's files, which are not ours to ship: CELBAKE_REAL names their folder."""
    if not os.environ.get("CELBAKE_REAL"):
        pytest.skip("CELBAKE_REAL is not set")
    return Path(os.environ["CELBAKE_REAL"])
