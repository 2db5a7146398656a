"""Each range’s bounds, estimate and actual value, in one unit."""

from calibration_core.kinds.intervals.column_amounts import Amounts, read_by_column
from calibration_core.kinds.intervals.days import date_order
from calibration_core.kinds.intervals.decimal_marks import has_decimal_comma
from calibration_core.kinds.intervals.row_amounts import (
    AMOUNTS,
    RowAmounts,
    RowReader,
    UnreadableRowError,
)
from calibration_core.ledger.columns.roles import Roles
from calibration_core.ledger.options import Options
from calibration_core.ledger.row_log import RowLog
from calibration_core.wording import on_lines, quoted


def read_amounts(log: RowLog, roles: Roles, options: Options) -> Amounts:
    """A row with an actual value becomes scored."""
    typed = {role: column for role in ("range", *AMOUNTS, "unit") if (column := roles.get(role))}
    log.cells.update({role: column.cells for role, column in typed.items()})
    stated = {role: column for role, column in typed.items() if role != "unit"}
    has_comma = has_decimal_comma(roles.table, list(stated.values()), log.reading)
    # A normalised ledger has only ISO dates, but for the cells of rows that it leaves out.
    order = "dmy"
    if not roles.table.is_normalised:
        order = date_order(stated, options.date_order, log.reading)
    amounts, unsettled = read_by_column(
        typed, len(log.fates), options.floor, decimal_comma=has_comma
    )
    reader = RowReader(options.floor, order, decimal_comma=has_comma)
    for row in sorted(unsettled):
        cells = {role: column.cells[row] for role, column in typed.items()}
        amounts.put(row, _read_row(log, row, cells, reader))
    for row, actual in enumerate(amounts.actual):
        if actual is not None:
            log.score(row)
    if {"low", "high"} <= typed.keys():
        _note_open_ends(log, amounts)
    return amounts


def _read_row(log: RowLog, row: int, cells: dict[str, str], reader: RowReader) -> RowAmounts:
    has_bounds = not cells.keys().isdisjoint(("range", "low", "high"))
    try:
        amounts = reader.read(cells, needs_bounds=has_bounds and log.fates[row] != "scored")
    except UnreadableRowError as problem:
        amounts = RowAmounts()
        log.leave_out((row,), "rejected", problem.reason)
        if role := problem.role:
            log.reading.unreadable.setdefault(role, set()).add(cells.get(role, ""))
    if amounts.actual is None and "actual" in cells and reader.is_void(cells["actual"]):
        log.leave_out((row,), "unscorable", f"the actual value is {quoted(cells['actual'])}")
    return amounts


def _note_open_ends(log: RowLog, amounts: Amounts) -> None:
    rows = zip(log.lines, amounts.low, amounts.high, strict=True)
    if lines := [line for line, low, high in rows if (low is None) != (high is None)]:
        log.reading.note(f"One end is empty, so the range is one-sided: {on_lines(lines)}.")
