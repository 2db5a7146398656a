"""Runs in the PyScript worker. Strings and bytes cross to the page; Python objects never do."""

import json
from functools import cache
from typing import Any

import bundles
import js

_files: dict[str, bytes] = {}


def install(bundle: Any) -> None:
    bundles.install(bundle.to_bytes())


def attach(name: str, content: Any) -> None:
    """Hold a file for the next request."""
    _files[name] = content.to_bytes()


def answer(request: str) -> str:
    try:
        reply = _session().answer(json.loads(request), dict(_files))
    except bundles.BundleNeeded as needed:
        return json.dumps({"needs": str(needed)})
    finally:
        _files.clear()
    return json.dumps(reply)


@cache
def _session() -> Any:
    """Made on first use, since PyScript would only log an error that came any earlier."""
    from calibration_core.session import Session

    return Session(js.tellProgress)


__export__ = ["answer", "attach", "install"]
