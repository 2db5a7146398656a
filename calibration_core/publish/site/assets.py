"""Everything that a page loads, in one folder named for its contents.

A page names that folder, so it can never be served files from another release, by any cache.
"""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass

from calibration_core.publish.site.python_bundles import library_licences, python_files
from calibration_core.publish.site.sources import ROOT, read_text
from calibration_core.publish.site.vendor import vendor_files, vendor_licences

CONFIG = "pyscript.toml"
# What a published page loads before anyone asks it to recompute.
PUBLISHED_SCRIPTS = ("published.js", "sorting.js")
RECOMPUTING_SCRIPTS = ("engine.js", "runtime.js", "no-database.js", "interpreter.mjs", "worker.py")


@dataclass(frozen=True)
class Assets:
    folder: str
    files: dict[str, bytes]

    @classmethod
    def of(cls, files: Mapping[str, bytes]) -> "Assets":
        digest = hashlib.sha256()
        for name in sorted(files):
            digest.update(name.encode() + hashlib.sha256(files[name]).digest())
        folder = f"assets/{digest.hexdigest()[:12]}"
        placed = {f"{folder}/{name}": content for name, content in files.items()}
        if CONFIG in files:
            placed[f"{folder}/{CONFIG}"] = files[CONFIG].replace(b"{{assets}}", folder.encode())
        return cls(folder, placed)


def page_files(*names: str) -> dict[str, bytes]:
    return {f"pages/{name}": (ROOT / "pages" / name).read_bytes() for name in names}


def runtime_files() -> dict[str, bytes]:
    config = {CONFIG: (ROOT / CONFIG).read_bytes()}
    return config | page_files(*RECOMPUTING_SCRIPTS) | vendor_files() | python_files()


def licence_files() -> dict[str, bytes]:
    texts = {"calibration-ledger": read_text("LICENSE"), **vendor_licences(), **library_licences()}
    files = {
        f"licenses/{name.lstrip('@').replace('/', '-')}.txt": text.encode()
        for name, text in texts.items()
    }
    kept = sorted((ROOT / "pages/licenses").iterdir())
    return files | {f"licenses/{path.name}": path.read_bytes() for path in kept}
