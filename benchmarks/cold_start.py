"""A first visit to the page, beside the start-up of bare Pyodide, and what it downloads."""

import gzip
import statistics

from playwright.sync_api import Browser

from benchmarks.chromium import GRADE, chromium, fresh_page, hosted
from benchmarks.ledgers import forecasts
from calibration_core.site.app import site_files
from calibration_core.site.vendor import node_modules

# One pair's ratio can be a quarter off, since a shared machine's speed drifts by the second.
REPEATS = 31
PASTE = forecasts(150)
PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)
BARE_PAGE = b"""<script type="module">
import { loadPyodide } from "./pyodide.mjs";
(await loadPyodide()).runPython("1");
window.finishedAt = performance.now();
</script>"""


def bare_files() -> dict[str, bytes]:
    folder = node_modules() / "pyodide"
    shipped = {f"bare/{name}": (folder / name).read_bytes() for name in PYODIDE_FILES}
    return shipped | {"bare/index.html": BARE_PAGE}


def cold_start(browser: Browser, origin: str) -> tuple[float, float]:
    """Seconds from navigation: to bare Pyodide's first result, and to our first graded paste."""
    page = fresh_page(browser)
    page.goto(f"{origin}/bare/index.html")
    bare = page.wait_for_function("window.finishedAt").json_value()
    page.context.close()
    page = fresh_page(browser)
    page.goto(origin, wait_until="domcontentloaded")
    ours, _ = page.evaluate(GRADE, [PASTE, "paste"])
    page.context.close()
    return bare / 1000, ours / 1000


def report_weight(browser: Browser, origin: str, files: dict[str, bytes]) -> None:
    page, asked = fresh_page(browser), set()
    page.context.on(
        "request", lambda request: asked.add(request.url.removeprefix(f"{origin}/") or "index.html")
    )
    page.goto(origin)
    page.evaluate(GRADE, [PASTE, "paste"])
    sizes = {name: len(gzip.compress(files[name])) for name in asked if name in files}
    readable = sum(size for name, size in sizes.items() if name.endswith((".html", ".css")))
    print(
        f"Gzipped: {readable / 1e3:.0f} kB to read the demo, "
        f"{sum(sizes.values()) / 1e6:.2f} MB in all, in {len(sizes)} files"
    )
    page.context.close()


def main() -> None:
    files = site_files() | bare_files()
    with hosted(files) as origin, chromium() as browser:
        runs = [cold_start(browser, origin) for _ in range(REPEATS)]
        bare, ours = map(statistics.median, zip(*runs, strict=True))
        print(f"Bare Pyodide {bare:.2f} s, first graded paste {ours:.2f} s: {ours / bare:.2f}")
        low, _, high = statistics.quantiles(ours / bare for bare, ours in runs)
        print(f"Half of the {REPEATS} pairs were from {low:.2f} to {high:.2f}")
        report_weight(browser, origin, files)


if __name__ == "__main__":
    main()
