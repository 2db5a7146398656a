"""Digests of every output for the parity corpus, which show that a change moved no byte.

`python -m tests.digests` records them again, after a change that is meant to alter an output.
"""

import base64
import hashlib
import json
import re
import zlib
from html import unescape

from calibration_core.publish.outputs import signed_blocks
from calibration_core.publish.pages import published_files
from calibration_core.publish.shared import share
from calibration_core.render.terminal import render_text
from calibration_core.session import Session
from tests.corpus import fixed_entries, random_entries
from tests.helpers import AS_OF, ROOT

RECORDED = ROOT / "tests/digests.json"
FORMATS = ("json", "markdown", "html", "svg", "csv")
FATES = ("scored", "pending", "unscorable", "rejected", "superseded")
SHARING = {"action": "share", "title": "A title", "site": "https://example.org/"}
WAYS_TO_SHARE = (
    {"claims": True, "names": True, "tally": False},
    {"claims": False, "names": False, "tally": False},
    {"claims": True, "names": True, "tally": True},
)
# These are enough to show that an output has changed.
RECORDED_SEEDS = 500
LEDGERS_A_DIGEST = 100


def groups():
    """The entries behind each digest. Other people's data is not always there, so it has none."""
    found = {entry.name: [entry] for entry in fixed_entries(with_others_data=False)}
    for start in range(0, RECORDED_SEEDS, LEDGERS_A_DIGEST):
        stop = start + LEDGERS_A_DIGEST
        found[f"seeds {start} to {stop - 1}"] = random_entries(range(start, stop))
    return found


def outputs(entry):
    """By name, the text of all that the page and the command make of an entry."""
    session = Session()
    request = {"action": "grade", "options": entry.options, "today": AS_OF}
    page = session.answer(request, entry.files)
    found = {"page": page}
    if page["state"] == "ready":
        for name in entry.formats:
            found[name] = session.answer({"action": "download", "format": name})
        if entry.formats == FORMATS:
            found |= _further_outputs(session, page["report"])
    return {name: _with_links_unpacked(json.dumps(value)) for name, value in found.items()}


def _further_outputs(session, report_html):
    view = session.view
    shared = share(view.report, "A title")
    site = published_files(shared, "assets", can_recompute=True)
    return {
        "text": render_text("A title", signed_blocks(view.report)),
        "gist": session.answer({"action": "gist"}),
        "fates": [session.answer({"action": "fate", "fate": fate}) for fate in FATES],
        "follow-ups": [session.answer(request) for request in _follow_ups(report_html)],
        "sharing": [session.answer(SHARING | way) for way in WAYS_TO_SHARE],
        # Where a script lies among the assets is no part of the report.
        "site": {name: re.sub(r'src="assets/[^"]*"', "", text) for name, text in site.items()},
    }


def _follow_ups(report_html):
    """What pressing each button of a report, and typing in each box, would ask."""
    for attribute, text in re.findall(r'data-(action|prompt)="([^"]*)"', report_html):
        request = json.loads(unescape(text))
        if attribute == "prompt":
            yield {"action": "follow_up", "query": request | {"value": "85"}}
        elif request["action"] == "rows":
            yield request
        elif request["action"] not in ("choose", "bet", "mend"):
            yield {"action": "follow_up", "query": request}


def _with_links_unpacked(text):
    """Versions of zlib pack the same ledger into different bytes, and so different lengths."""

    def unpacked(link):
        return zlib.decompress(base64.urlsafe_b64decode(link[1] + "==")).decode()

    text = re.sub(r"At [\d,]+ characters", "", text)
    return re.sub(r"(?:#ledger|still)=1\.([\w-]+)", unpacked, text)


def digests_of(entries):
    hashes = {}
    for entry in entries:
        for name, text in outputs(entry).items():
            hashes.setdefault(name, hashlib.sha256()).update(text.encode())
    return {name: found.hexdigest()[:10] for name, found in hashes.items()}


def main():
    lines = [
        f"{json.dumps(name)}: {json.dumps(digests_of(entries))}"
        for name, entries in groups().items()
    ]
    RECORDED.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
