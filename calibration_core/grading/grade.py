"""The one entry to grading: filter the ledger, and hand it to its kind's grader."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date, datetime

from calibration_core.grading.filters import Filter, apply_filter
from calibration_core.grading.forecasts.report import grade_forecasts
from calibration_core.grading.report import Report
from calibration_core.ledger.errors import LedgerError
from calibration_core.ledger.model import Ledger
from calibration_core.wording import quoted

_GRADERS: dict[str, Callable[[Ledger, date | None], Report]] = {"forecasts": grade_forecasts}


def grade(
    ledger: Ledger,
    *,
    as_of: date | str | None = None,
    domain: str | None = None,
    forecaster: str | None = None,
    since: date | str | None = None,
    until: date | str | None = None,
) -> Report:
    """Grade a ledger, or the part of it in one domain, by one forecaster or within a period.

    Grading never reads the clock: without `as_of`, nothing is overdue.
    """
    wanted = Filter(domain, forecaster, to_date(since), to_date(until))
    report = _GRADERS[ledger.kind](apply_filter(ledger, wanted), to_date(as_of))
    return report if wanted == Filter() else replace(report, filter=wanted)


def to_date(value: date | str | None) -> date | None:
    if not isinstance(value, str):
        return value.date() if isinstance(value, datetime) else value
    try:
        return date.fromisoformat(value)
    except ValueError:
        raise LedgerError(f"{quoted(value)} is not a date written as YYYY-MM-DD.") from None
