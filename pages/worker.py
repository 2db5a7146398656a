"""Runs in the PyScript worker. Strings and bytes cross to the page; Python objects never do."""

import gc
import importlib
import json
import sys
from pathlib import Path
from typing import Any

# Imports and ledgers make many objects and few cycles, so garbage is collected seldom.
gc.set_threshold(200_000)
_files: dict[str, bytes] = {}
_sessions: list[Any] = []


def install(name: str, archive: Any) -> None:
    """Put a zip of modules on the import path."""
    path = Path(f"/{name}.zip")
    path.write_bytes(archive.to_bytes())
    sys.path.append(str(path))
    importlib.invalidate_caches()
    if name == "calibration_core":
        from calibration_core.session import Session

        _sessions.append(Session())
        gc.freeze()


def attach(name: str, content: Any) -> None:
    """Hold a file for the next request."""
    _files[name] = content.to_bytes()


def answer(request: str) -> str:
    try:
        reply = _sessions[0].answer(json.loads(request), dict(_files))
    except ModuleNotFoundError as error:
        return json.dumps({"needs": error.name})
    finally:
        _files.clear()
    return json.dumps(reply)


__export__ = ["answer", "attach", "install"]
