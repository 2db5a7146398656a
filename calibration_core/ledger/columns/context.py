"""Reads the columns that most kinds share: claim, forecaster, domain, count and privacy."""

from collections.abc import Sequence

from calibration_core.cells.probability import parse_probability
from calibration_core.cells.text import canonical_names, plain
from calibration_core.ledger.columns.roles import Roles
from calibration_core.ledger.concealing import only_as_elsewhere
from calibration_core.ledger.row_log import RowLog
from calibration_core.ledger.typed_columns import Context
from calibration_core.tables.privacy import misaligned_rows
from calibration_core.tables.table import Column
from calibration_core.wording import quoted

MAX_COUNT = 10**12


def read_context(log: RowLog, roles: Roles) -> Context:
    """It also leaves out the rows that the format itself found void or broken."""
    for role in ("claim", "forecaster", "domain", "question", "count", "private"):
        if column := roles.get(role):
            log.cells[role] = column.cells
    claim, count = roles.get("claim"), roles.get("count")
    counts = _read_counts(log, count) if count else None
    for row, reason in roles.table.void.items():
        log.overrule(row, "unscorable", reason)
    for row, broken in roles.table.broken.items():
        log.overrule(row, "rejected", broken.reason)
        if broken.typed:
            log.typed[row] = broken.typed
    return Context(
        claim=claim.cells if claim else None,
        forecaster=_forecasters(log, roles),
        domain=read_names(roles.get("domain")),
        count=counts,
        private=roles.private,
        marked_private=roles.marked_private,
    )


def _forecasters(log: RowLog, roles: Roles) -> Sequence[str] | None:
    """What stands for a name in a misaligned row may be the rest of a private claim."""
    names = read_names(_filled_down(log, roles))
    marking = [column for column in roles.all("private") if column in roles.table.columns]
    if names and (rows := misaligned_rows(roles.table, marking)):
        return only_as_elsewhere(names, rows, "")
    return names


def _filled_down(log: RowLog, roles: Roles) -> Column | None:
    """Merged cells are pasted with each name only on the first of its rows."""
    column = roles.get("forecaster")
    if column is None or roles.table.is_normalised or roles.table.broken:
        return column
    names = [count for cell, count in column.uses.items() if cell.strip()]
    if (
        len(names) < 2
        or max(names) > 1
        or 2 * len(names) > len(column.cells)
        or not column.cells[0].strip()
    ):
        return column
    log.reading.warn(
        f"Each name under {quoted(column.name)} was taken for the empty cells below it too."
    )
    filled: list[str] = []
    for cell in column.cells:
        filled.append(cell if cell.strip() else filled[-1])
    return Column(column.name, filled)


def read_names(column: Column | None) -> Sequence[str] | None:
    """Each name in its commonest spelling."""
    if column is None:
        return None
    names = canonical_names(dict.fromkeys(column.distinct, 1))
    if len(set(names.values())) < len(names):  # Only rival spellings need counting.
        names = canonical_names(column.uses)
    if all(cell == name for cell, name in names.items()):
        return column.cells
    return column.looked_up(names)


def _read_counts(log: RowLog, column: Column) -> list[int]:
    counts, problems = {}, {}
    for cell in column.uses:
        count = parse_count(cell)
        # A row whose count cannot be read is one rejected row.
        counts[cell] = 1 if count is None else count
        if not cell.strip():
            problems[cell] = "the count is missing"
        elif count is None:
            problems[cell] = f"the count {quoted(cell)} is not a whole number from 0 to a trillion"
    log.leave_out_cells("count", "rejected", problems)
    return column.looked_up(counts)


def parse_count(cell: str) -> int | None:
    text = plain(cell)
    for separator in ",. '":
        first, *groups = text.split(separator)
        if groups and first != "0" and len(first) <= 3 and all(len(g) == 3 for g in groups):
            text = first + "".join(groups)
    stated = parse_probability(text, {})
    if stated is None or stated.form != "bare" or stated.approximate:
        return None
    return (
        int(stated.value) if 0 <= stated.value <= MAX_COUNT and stated.value.is_integer() else None
    )
