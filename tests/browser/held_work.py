"""Makes grading last until a test lets it end, however fast the machine is."""

from tests.helpers import ROOT

# Added to the worker's script, this tells of each step as usual and then waits at one of them.
HOLDING = """
import time

_tell = js.tellProgress


def _is_released():
    request = js.XMLHttpRequest.new()
    request.open("GET", js.location.origin + "/released", False)
    request.send()
    return request.responseText == "yes"


def _tell_and_wait(step, share):
    _tell(step, share)
    while step == {step!r} and not _is_released():
        time.sleep(0.05)


js.tellProgress = _tell_and_wait
"""


def with_work_held_at(step, page):
    script = (ROOT / "pages/worker/worker.py").read_text() + HOLDING.format(step=step)
    page.context.route("**/worker.py", lambda route: route.fulfill(body=script))
    page.context.route("**/released", lambda route: route.fulfill(body="no"))
    return page


def release_work(page):
    # The newest route is the one that answers.
    page.context.route("**/released", lambda route: route.fulfill(body="yes"))
