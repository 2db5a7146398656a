"""Finds and checks the rows of outcomes and dates that an organiser has added to a form."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from calibration_core.errors import LedgerError
from calibration_core.tables.form_rows import FormRow, form_row, is_date_or_blank
from calibration_core.tables.layout import HEAD_ROWS, filled
from calibration_core.tables.notes import Note, warning
from calibration_core.tables.table import Table
from calibration_core.wording import on_lines, quoted

CONTENTS = {
    "outcome": "the outcomes",
    "closes": "the closing dates",
    "resolved": "the dates of the outcomes",
}
# In a longer table, they are looked for only near its ends.
_MOST_SEARCHED = 20_000


class AddedRow(NamedTuple):
    """It has a cell for each column. One that stands above the header is no `row` of the table."""

    found: FormRow
    cells: Sequence[str]
    line: int
    row: int | None = None


def added_rows(table: Table) -> list[AddedRow]:
    width, added = len(table.columns), []
    for line, typed in table.titles.items():
        cells = [*typed, *[""] * width][:width]
        # A word on its own, such as "Results", is only a title.
        if len(filled(cells)) > 1 and (found := form_row(cells)):
            added.append(AddedRow(found, cells, line))
    rows: Sequence[int] = range(len(table.lines))
    if len(rows) > _MOST_SEARCHED:
        rows = [*rows[:HEAD_ROWS], *rows[-HEAD_ROWS:]]
    for row in rows:
        if found := form_row(cells := table.row(row)):
            added.append(AddedRow(found, cells, table.lines[row], row))
    return added


def refuse_repeats(added: Sequence[AddedRow]) -> None:
    for role, what in CONTENTS.items():
        lines = [each.line for each in added if each.found.role == role]
        if len(lines) > 1:
            raise LedgerError(f"This form has {what} on {on_lines(lines)}. Keep one such row.")


def refuse_unread_dates(added: Sequence[AddedRow]) -> None:
    """Passing over a closing date would let late answers count, and open ones be published."""
    for found, cells, line, _ in added:
        for at, cell in enumerate(cells if found.role != "outcome" else ()):
            if at != found.label and not is_date_or_blank(cell):
                raise LedgerError(
                    f"On line {line}, {quoted(cell)} cannot be read as a date. Write "
                    "it with its year, as in 2026-01-31 or 2026-01-31 17:00."
                )


def on_added_rows(added: Sequence[AddedRow]) -> list[Note]:
    notes = [Note(f"Line {each.line} gives {CONTENTS[each.found.role]}.") for each in added]
    if all(each.found.role != "outcome" for each in added):
        cause = (
            "This form has no outcomes yet. Below its header, add a row that starts with "
            "“Outcome”, and put yes or no under each question once it is known."
        )
        notes.append(replace(warning(cause), recurs=True))
    return notes
