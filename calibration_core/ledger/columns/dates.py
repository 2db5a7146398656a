"""Reads the columns of dates, each of which may fit both day first and month first."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from calibration_core.cells.dates import Moment, parse_date
from calibration_core.errors import Choice, LedgerError
from calibration_core.ledger.columns.roles import Roles
from calibration_core.ledger.options import Options
from calibration_core.ledger.readings import ReadingLog
from calibration_core.ledger.row_log import RowLog
from calibration_core.ledger.schema import DATE_ROLES
from calibration_core.ledger.typed_columns import Dates
from calibration_core.tables.table import Column, is_missing
from calibration_core.wording import counted, listed, quoted

# One way to read a column: what each distinct cell means.
Moments = Mapping[str, Moment | None]
ORDER_NAMES = {"dmy": "Day first: 3/4 is 3 April", "mdy": "Month first: 3/4 is March 4"}

_ORDER_REMEDY = "Use --date-order dmy for day first, or --date-order mdy for month first."


class DatesRead(NamedTuple):
    """`days` has each column whose order is known. `ways` has, by role, each way to read it."""

    days: Dates
    ways: Mapping[str, list[Moments]]
    # For each row, when its question stops taking answers, by a column or by an option.
    closing: Sequence[Moment | None] | None = None


def read_dates(log: RowLog, roles: Roles, options: Options) -> DatesRead:
    days, ways = {}, {}
    for role in DATE_ROLES:
        if column := roles.get(role):
            log.cells[role] = column.cells
            ways[role] = _ways_to_read(column, options, log.reading)
            if len(ways[role]) == 1:
                moments = ways[role][0].items()
                days[role] = column.looked_up({cell: _day(role, m) for cell, m in moments})
    return DatesRead(Dates(**days), ways)


def date_order_question(cause: str) -> LedgerError:
    return LedgerError(
        cause,
        _ORDER_REMEDY,
        [Choice(label, {"date_order": order}) for order, label in ORDER_NAMES.items()],
    )


def _day(role: str, moment: Moment | None) -> int | None:
    """A forecast of "March" was made at its start, and one due in "March" has until its end."""
    if moment is None:
        return None
    return moment.first_day if role == "made" else moment.last_day


def _ways_to_read(column: Column, options: Options, reading: ReadingLog) -> list[Moments]:
    """One reading, or two if the column fits both day-first and month-first."""
    by_day = {cell: parse_date(cell, "dmy") for cell in column.distinct}
    by_month = {
        cell: moment if cell[:4].isdigit() else parse_date(cell, "mdy")
        for cell, moment in by_day.items()
    }
    found = {"dmy": by_day, "mdy": by_month}
    if by_day == by_month:
        del found["mdy"]
    else:
        only_day = any(by_day[cell] and not by_month[cell] for cell in by_day)
        only_month = any(by_month[cell] and not by_day[cell] for cell in by_day)
        evident = None
        if only_day != only_month:
            evident = "dmy" if only_day else "mdy"
        order = reading.date_orders[column.name] = options.date_order or evident
        if order:
            found = {order: found[order]}
        elif reading.is_copy:
            reading.warn(
                f"The dates in {quoted(column.name)} could be day first or month first. The "
                "original does not say which, so whatever depends on them is left out.",
                recurs=True,
            )
        else:
            reading.warn(
                f"The dates in {quoted(column.name)} could be day first or month first. Whatever "
                "depends on them waits until the date order is chosen.",
                _ORDER_REMEDY,
                recurs=True,
            )
    unread = [c for c in by_day if not any(d[c] for d in found.values()) and not is_missing(c)]
    if unread:
        rows = counted(sum(column.uses[cell] for cell in unread), "row")
        examples = listed(map(quoted, sorted(unread)))
        reading.note(
            f"In {rows}, {quoted(column.name)} is not a date, and was ignored: {examples}."
        )
    return list(found.values())
