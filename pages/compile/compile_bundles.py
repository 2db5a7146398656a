"""Runs in Pyodide at build time: rewrites each zip in /bundles with bytecode in place of source.

In the standard library only the modules that the worker imports are compiled. The rest stay as
source, which is smaller and still there if something asks for it.
"""

import importlib
import json
import marshal
import sys
import zipfile
from collections.abc import Callable
from importlib.util import MAGIC_NUMBER
from pathlib import Path

FOLDER = Path("/bundles")
# What PyScript imports as it starts, and the worker's own entry points.
IMPORTED = """asyncio base64 html inspect io json pathlib warnings zipfile shutil pyodide.ffi
    pyodide.http pyodide.code pyodide.webloop encodings.cp437 encodings.cp1252 encodings.utf_16
    calibration_core.session calibration_core.session.details calibration_core.session.sharing
    calibration_core.session.tools openpyxl yaml markdown_it"""
# Tools for a terminal or a server, which nothing in a worker can come to import.
NEVER_NEEDED = (
    "_pyrepl/",
    "dbm/",
    "doctest",
    "imaplib",
    "mailbox",
    "multiprocessing/",
    "pdb",
    "pickletools",
    "pydoc",
    "smtplib",
    "unittest/",
    "wsgiref/",
    "xmlrpc/",
)
UNCHECKED_HASH = (1).to_bytes(4, "little") + bytes(8)


def _optimisation(name: str) -> int:
    """Drop docstrings, except that Pyodide reads its own and dataclasses are slow without them."""
    return 0 if "pyodide" in name or "calibration_core" in name else 2


def rewrite(source: Path, target: Path, should_compile: Callable[[str], bool]) -> None:
    with zipfile.ZipFile(source) as archive:
        files = {
            name: archive.read(name)
            for name in sorted(archive.namelist())
            if not name.startswith(NEVER_NEEDED)
        }
    # Not deflated: the whole zip is gzipped later, which is smaller and is undone outside Python.
    with zipfile.ZipFile(target, "w") as archive:
        for name, content in files.items():
            if name.endswith(".py") and should_compile(name):
                code = compile(
                    content, name, "exec", dont_inherit=True, optimize=_optimisation(name)
                )
                name, content = f"{name}c", MAGIC_NUMBER + UNCHECKED_HASH + marshal.dumps(code)
            archive.writestr(zipfile.ZipInfo(name), content)


def main() -> None:
    stdlib = next(path for path in sys.path if path.endswith(".zip"))
    for name in json.loads((FOLDER / "bundles.json").read_text()):
        bundle = FOLDER / f"{name}.zip"
        rewrite(bundle, bundle, lambda _: True)
        sys.path.append(str(bundle))
    for module in IMPORTED.split():
        importlib.import_module(module)
    used = {getattr(module, "__file__", None) for module in sys.modules.values()}
    rewrite(Path(stdlib), FOLDER / "stdlib.zip", lambda name: f"{stdlib}/{name}" in used)


main()
