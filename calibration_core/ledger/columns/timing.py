"""What dates say about forecasts: which came too late, and which are versions of one another."""

from collections import defaultdict
from itertools import product

from calibration_core.cells.dates import Moment
from calibration_core.cells.text import plain
from calibration_core.ledger.columns.closing import warn_of_no_closing_date
from calibration_core.ledger.columns.dates import DatesRead
from calibration_core.ledger.columns.roles import Roles
from calibration_core.ledger.columns.versions import with_histories
from calibration_core.ledger.fates import LIVE, NO_DUE_DATE, rows_with
from calibration_core.ledger.grouping import Keys
from calibration_core.ledger.row_log import RowLog
from calibration_core.ledger.typed_columns import Context
from calibration_core.tables.table import Column, is_missing
from calibration_core.wording import on_lines


def judge_timing(
    keys: Keys,
    log: RowLog,
    roles: Roles,
    context: Context,
    dates: DatesRead,
    rule: str | None,
    trials: Column | None,
) -> Keys:
    """`rule` is what the person chose to do with updates, if anything."""
    _leave_out_untimely(log, roles, dates)
    keys = with_histories(keys, log, context, dates, rule, trials)
    _warn_of_broken_updates(keys, log, context, dates)
    if rule == "average":
        from calibration_core.ledger.columns.hours import with_hours

        return with_hours(keys, log, roles.table, dates)
    warn_of_no_closing_date(keys, log, context, dates)
    return keys


def _warn_of_broken_updates(keys: Keys, log: RowLog, context: Context, dates: DatesRead) -> None:
    """On a scoreboard, an update that lacks its outcome or its due date moves the ranks."""
    names, due = context.forecaster, dates.days.due
    if "made" not in dates.ways or not (keys.question or due) or len(set(names or ())) < 2:
        return
    asked = keys.question or list(map(plain, context.claim or ()))
    rows_of = defaultdict(list)
    for row, key in enumerate(zip(names or (), asked, strict=False)):
        if key[1] and log.fates[row] in LIVE:
            rows_of[key].append(row)
    lines = []
    for rows in (rows for rows in rows_of.values() if len(rows) > 1):
        days = {row: due[row] if due else None for row in rows}
        resolved = {days[row] for row in rows if log.fates[row] == "scored"}
        is_dated = any(days.values())
        lines += [
            log.lines[row]
            for row, day in days.items()
            if (log.fates[row] == "pending" and day in resolved) or (is_dated and day is None)
        ]
    if lines:
        log.reading.warn(
            f"On {on_lines(sorted(lines))}, a forecast lacks the outcome or the due date that its "
            "other versions have, so it was not taken as an update. Fill that in."
        )


def _leave_out_untimely(log: RowLog, roles: Roles, dates: DatesRead) -> None:
    """Those that were made once the answer was known, and those that will never fall due."""
    if due := roles.get("due"):
        undated = {cell for cell in due.uses if is_missing(cell)}
        rows = [row for row in rows_with("pending", log.fates) if due.cells[row] in undated]
        log.leave_out(rows, "unscorable", NO_DUE_DATE)
    if "made" not in dates.ways:
        return
    if "resolved" in dates.ways:
        late = _late_rows(log, "resolved", dates)
        log.leave_out(late, "unscorable", "it was made after its question resolved")
    if "due" in dates.ways and roles.table.closes_when_due:
        late = _late_rows(log, "due", dates)
        log.leave_out(late, "unscorable", "it was made after its question was due")


def _late_rows(log: RowLog, role: str, dates: DatesRead) -> list[int]:
    """Rows made after `role`'s date, however the dates are read."""
    pairs = list(zip(log.cells["made"], log.cells[role], strict=True))

    def is_late(made: Moment | None, limit: Moment | None) -> bool:
        if made is None or limit is None:
            return False
        # A due date lasts the whole day, even when an export writes it as midnight.
        return made.first_day > limit.last_day if role == "due" else made.is_after(limit)

    ways = list(product(dates.ways["made"], dates.ways[role]))
    late = {
        pair
        for pair in set(pairs)
        if all(is_late(made[pair[0]], limits[pair[1]]) for made, limits in ways)
    }
    return [row for row, pair in enumerate(pairs) if pair in late] if late else []
