"""The Python that the worker loads, as zips of bytecode: compiling is most of a cold start."""

import gzip
import hashlib
import io
import json
import shutil
import tempfile
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from importlib import metadata, util
from pathlib import Path

from calibration_core.publish.site.sources import PACKAGE, ROOT
from calibration_core.publish.site.vendor import find_program, node_modules, run

# By the module whose absence makes the worker ask for the zip: its packages and distributions.
LIBRARIES = {
    "openpyxl": {"openpyxl": "openpyxl", "et_xmlfile": "et_xmlfile"},
    "yaml": {"yaml": "PyYAML"},
    "markdown_it": {"markdown_it": "markdown-it-py", "mdurl": "mdurl"},
}
_NOT_FOR_BROWSERS = ("_site/", "publish/site/", "cli/", "__main__.py", "present/render/terminal.py")
_COMPILER = ("pages/compile/compile.mjs", "pages/compile/compile_bundles.py")
_BUILDS_KEPT = 4


def python_files() -> dict[str, bytes]:
    sources = {"calibration_core": _zip(_own_sources())}
    for name, packages in LIBRARIES.items():
        sources[name] = _zip(
            {path: data for p in packages for path, data in _sources_of(p).items()}
        )
    inputs = [*sources.values(), *((ROOT / name).read_bytes() for name in _COMPILER)]
    runtime = node_modules().parent
    folder = runtime / f"python-{hashlib.sha256(b''.join(inputs)).hexdigest()[:12]}"
    if not folder.is_dir():
        _compile(sources, folder)
    return {
        f"python/{name}.zip.gz": (folder / f"{name}.zip.gz").read_bytes()
        for name in [*sources, "stdlib"]
    }


def library_licences() -> dict[str, str]:
    found = {}
    for name in (name for packages in LIBRARIES.values() for name in packages.values()):
        distribution = metadata.distribution(name)
        paths = sorted(path for path in distribution.files or () if path.name.startswith("LICEN"))
        texts = [path.read_text(encoding="utf-8") for path in paths]
        found[name] = "\n\n".join([f"{name} {distribution.version}", *texts])
    return found


def _compile(sources: Mapping[str, bytes], folder: Path) -> None:
    """Bytecode is particular to a version of Python, so Pyodide itself makes it, under Node."""
    runtime = folder.parent
    older = sorted(runtime.glob("python-*"), key=lambda path: -path.stat().st_mtime)
    for path in older[_BUILDS_KEPT:]:
        shutil.rmtree(path, ignore_errors=True)
    with tempfile.TemporaryDirectory(dir=runtime) as scratch:
        staged = Path(scratch, "python")
        staged.mkdir()
        for name, content in sources.items():
            (staged / f"{name}.zip").write_bytes(content)
        (staged / "bundles.json").write_text(json.dumps(list(sources)))
        command = [find_program("node"), str(ROOT / _COMPILER[0]), str(node_modules()), str(staged)]
        run(
            command,
            runtime,
            "Node.js could not compile the worker's Python. It needs version 20 or later.",
        )
        for path in list(staged.glob("*.zip")):
            path.with_suffix(".zip.gz").write_bytes(gzip.compress(path.read_bytes(), mtime=0))
            path.unlink()
        with suppress(OSError):  # another run may have finished first
            staged.rename(folder)


def _own_sources() -> dict[str, bytes]:
    paths = {path.relative_to(PACKAGE).as_posix(): path for path in PACKAGE.rglob("*")}
    return {
        f"{PACKAGE.name}/{name}": path.read_bytes()
        for name, path in paths.items()
        if path.suffix in (".py", ".css") and not name.startswith(_NOT_FOR_BROWSERS)
    }


def _sources_of(package: str) -> dict[str, bytes]:
    """The installed copy, so that the page and the command read files with the same code."""
    spec = util.find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(package)
    folder = Path(spec.origin).parent
    return {
        path.relative_to(folder.parent).as_posix(): path.read_bytes()
        for path in folder.rglob("*.py")
    }


def _zip(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])
    return buffer.getvalue()
