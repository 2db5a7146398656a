"""Requests that need no report."""

from calibration_core.ledger.formats.rich_text import markdown_of_paste
from calibration_core.session.view import Reply, Request, View


def rich_text(_: View | None, request: Request) -> Reply:
    return {"text": markdown_of_paste(request["html"])}
