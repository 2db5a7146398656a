"""Check parity in any browser, with no driver: `python -m tests.other_engine COMMAND...`

The command is run with the address of a page that grades the whole corpus and posts back what it
got. Its proxy is set to this server, which forwards nothing, so only loopback is reached.
"""

import json
import os
import queue
import signal
import subprocess
import sys
import threading

from calibration_core.site.app import site_files
from calibration_core.site.server import make_server
from tests.corpus import IN_BROWSER, fixed_entries, quantile_entries, random_entries

PATIENCE_SECONDS = 600
DRIVER = f"""
const entries = await (await fetch("entries.json")).json();
const found = await ({IN_BROWSER})(entries).catch((error) => String(error));
const body = JSON.stringify({{ found, agent: navigator.userAgent }});
await fetch("found", {{ method: "POST", body }});
"""


def main(command):
    entries = fixed_entries() + quantile_entries() + random_entries()
    files, replies = site_files(), queue.Queue()
    files["index.html"] += b'<script type="module" src="driver.js"></script>'
    files["driver.js"] = DRIVER.encode()
    files["entries.json"] = json.dumps([entry.for_browser() for entry in entries]).encode()

    def receive(handler):
        if handler.path == "/found":
            replies.put(json.loads(handler.rfile.read(int(handler.headers["Content-Length"]))))
        handler.send_error(410)

    with make_server(files, 0) as server:
        server.RequestHandlerClass.func.do_POST = receive
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/"
        proxy = {"http_proxy": address, "https_proxy": address, "no_proxy": "127.0.0.1"}
        browser = subprocess.Popen(
            [*command, address], env=os.environ | proxy, start_new_session=True
        )
        try:
            wanted = [entry.outputs() for entry in entries]
            reply = replies.get(timeout=PATIENCE_SECONDS)
        finally:
            os.killpg(browser.pid, signal.SIGTERM)
    print(reply["agent"])
    if isinstance(reply["found"], str):
        sys.exit(reply["found"])
    differing = [e.name for e, a, b in zip(entries, wanted, reply["found"], strict=True) if a != b]
    print(*differing, f"{len(entries) - len(differing)} passed, {len(differing)} failed", sep="\n")
    sys.exit(bool(differing))


if __name__ == "__main__":
    main(sys.argv[1:])
