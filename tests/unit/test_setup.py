"""A machine with nothing but Python fetches what building the site needs."""

import os
import socket
import subprocess
import sys

import pytest

from calibration_core.cli import main
from calibration_core.site.node import Node, find_node
from calibration_core.site.vendor import node_modules
from tests.corpus import CASES

pytestmark = pytest.mark.skipif(os.name == "nt", reason="The stand-in programs are shell scripts.")


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """The only folder on PATH. It is empty, and so is the cache."""
    folder = tmp_path / "programs"
    folder.mkdir()
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setenv("CALIBRATION_CACHE", str(tmp_path / "the cache"))
    return folder


@pytest.fixture
def offline(monkeypatch):
    """pip then asks only a port on this computer that refuses it."""
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        for name in [name for name in os.environ if name.startswith("PIP_")]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("PIP_INDEX_URL", f"http://127.0.0.1:{closed.getsockname()[1]}/")
        yield


def add_program(folder, name, script):
    (folder / name).write_text(f"#!/bin/sh\n{script}\n")
    (folder / name).chmod(0o755)
    return str(folder / name)


def test_beside_an_old_node_a_new_one_is_fetched_and_installs_the_runtime(programs, capsys):
    add_program(programs, "node", "echo v18.20.4")
    add_program(programs, "npm", "exit 1")
    assert (node_modules() / "pyodide/pyodide.asm.wasm").read_bytes().startswith(b"\0asm")
    assert "no Node.js 20 or later" in capsys.readouterr().err
    version = subprocess.check_output([find_node().program, "--version"], text=True)
    assert int(version[1:].partition(".")[0]) >= 20
    assert capsys.readouterr().err == ""
    # The linters that `build.py test` starts through npm must find the same Node.js.
    npm = [sys.executable, "-m", "calibration_core.site.node", "--script-shell=/bin/sh"]
    assert subprocess.check_output([*npm, "exec", "-c", "node --version"], text=True) == version


@pytest.mark.usefixtures("offline")
def test_a_recent_node_is_used_as_it_is(programs):
    node, npm = add_program(programs, "node", "echo v20.0.0"), add_program(programs, "npm", "")
    assert find_node() == Node(node, (npm,))


@pytest.mark.usefixtures("programs", "offline")
def test_with_no_network_serve_says_so_and_leaves_nothing_half_made(tmp_path, capsys):
    assert main(["serve", "--no-open"]) == 2
    assert "The first run needs a network" in capsys.readouterr().err
    assert list((tmp_path / "the cache").iterdir()) == []


@pytest.mark.usefixtures("programs", "offline")
def test_scoring_and_a_plain_site_fetch_nothing(tmp_path):
    ledger = str(CASES / "plain.csv")
    assert main(["score", ledger]) == 0
    assert main(["publish", ledger, "-o", str(tmp_path / "site"), "--no-recompute"]) == 0
    assert not (tmp_path / "the cache").exists()


@pytest.mark.usefixtures("programs", "offline")
def test_a_cache_that_cannot_be_written_is_named(tmp_path, capsys):
    (tmp_path / "the cache").write_text("A file is in the way.")
    assert main(["serve", "--no-open"]) == 2
    assert "Set CALIBRATION_CACHE" in capsys.readouterr().err
