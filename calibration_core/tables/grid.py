"""Rows of cells, from any format that has them -> Table."""

import re
from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from operator import itemgetter
from typing import NamedTuple

from calibration_core.cells.aggregates import is_mean_or_sum
from calibration_core.cells.levels import names_level
from calibration_core.cells.privacy import may_speak_of_privacy, speaks_of_privacy
from calibration_core.cells.text import plain
from calibration_core.regexes import regex
from calibration_core.sequences import rows_holding
from calibration_core.tables import layout as rules
from calibration_core.tables import limits
from calibration_core.tables.layout import Layout, Row
from calibration_core.tables.notes import Note
from calibration_core.tables.sections import with_private_sections
from calibration_core.tables.table import Broken, Column, Table, unique_names
from calibration_core.wording import on_lines

_ROWS_A_BATCH = 256
_MOST_POOLED = 20_000
_FOOTER_ROWS = 5
_SUSPECT = regex(rf"\s*+(?:$|#|(?:{rules.SUMMARY_LABEL})\b)", re.IGNORECASE)
_SUSPECT_LINE = regex(rf"\n(?![0-9])[^\S\n]*+(?:\n|#|(?:{rules.SUMMARY_LABEL})\b)", re.IGNORECASE)


class Batch(NamedTuple):
    """Consecutive rows of one width, as columns."""

    lines: Sequence[int]
    columns: Sequence[Sequence[str]]
    problem: str = ""


def batches_of(rows: Iterable[Row]) -> Iterator[Batch]:
    run: list[Row] = []
    for row in chain(rows, [Row(0, ())]):
        if run and (
            len(run) == _ROWS_A_BATCH
            or len(row.cells) != len(run[0].cells)
            or row.problem != run[0].problem
        ):
            lines, cells, problems = zip(*run, strict=True)
            yield Batch(lines, list(zip(*cells, strict=True)), problems[0])
            run = []
        if row.cells:
            run.append(row)


def table_from_rows(
    rows: Iterable[Row], format_name: str, header: bool | None, true_lines: Sequence[int] = ()
) -> Table:
    """Where several rows share a line, number them from 1, and give notes their `true_lines`."""
    rest = iter(rows)
    head = list(islice(rest, rules.HEAD_ROWS))
    layout = rules.find_layout(head, header)
    return assemble(layout, batches_of(chain(head, rest)), format_name, true_lines)


def assemble(
    layout: Layout, batches: Iterable[Batch], format_name: str, true_lines: Sequence[int] = ()
) -> Table:
    limits.check_shape(columns=layout.width)
    body = _Body(layout)
    for batch in batches:
        body.add(batch)
    header = layout.header or [""] * layout.width
    columns = [
        Column(name, cells, has_header=bool(given))
        for name, given, cells in zip(unique_names(header), header, body.columns, strict=True)
    ]
    while columns and not columns[-1].has_header and columns[-1].is_empty:
        columns.pop()
    table = Table(format=format_name, columns=columns, lines=body.lines, broken=body.broken)
    table = with_private_sections(replace(table, short=body.short), [*body.titles, *body.comments])
    skipped = _rows_that_are_not_data(table, layout)
    lines = {"above the table": layout.title_lines, "comments": [c.line for c in body.comments]}
    for row, what in skipped.items():
        lines.setdefault(what, []).append(table.lines[row])
    if true_lines:
        lines = {what: [true_lines[line - 1] for line in found] for what, found in lines.items()}
    notes = [
        Note(f"Not forecasts, so not counted ({what}): {on_lines(sorted(found))}.")
        for what, found in lines.items()
        if found and what != "empty"
    ]
    if layout.header and not rules.header_strength(layout.header):
        notes.append(
            Note("The first row of the table names no known role, but was read as its header.")
        )
    if skipped:
        table = table.without(skipped)
    line_of = dict(enumerate(true_lines, 1))
    titles = {line_of.get(row.line, row.line): row.cells for row in body.titles}
    return replace(table, titles=titles, notes=notes)


class _Body:
    """Collects the rows below the header into columns of the table's width."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.columns: list[list[str]] = [[] for _ in range(layout.width)]
        self.lines: range | array[int] = range(0)
        self.broken: dict[int, Broken] = {}
        self.titles: list[Row] = []
        self.comments: list[Row] = []
        self.short: dict[int, int] = {}
        self._has_flags = any(
            speaks_of_privacy(name) or may_speak_of_privacy(name) for name in layout.header or ()
        )
        # Most columns repeat a few texts. Sharing them saves memory, and hashing them again.
        self._pools: list[dict[str, str]] = [{} for _ in range(layout.width)]

    def add(self, batch: Batch) -> None:
        lines, columns = batch.lines, batch.columns
        if start := bisect_left(lines, self.layout.first_line):
            above = map(Row, lines[:start], zip(*columns, strict=True))
            self.titles += (row for row in above if row.line in self.layout.title_lines)
            lines, columns = lines[start:], [cells[start:] for cells in columns]
        width = self.layout.width
        if batch.problem or any(any(map(str.strip, cells)) for cells in columns[width:]):
            for line, cells in zip(lines, zip(*columns, strict=True), strict=True):
                self._add_odd_row(Row(line, cells, batch.problem))
        else:
            self._extend(lines, columns[:width])

    def _add_odd_row(self, row: Row) -> None:
        width = self.layout.width
        if not row.problem and not rules.filled(row.cells[width:]):
            self._extend([row.line], [[cell] for cell in row.cells[:width]])
        elif rules.is_comment(row.cells):
            self.comments.append(row)
        else:
            limits.check_shape(columns=len(rules.filled(row.cells)))
            reason = row.problem or (
                f"it has {len(row.cells)} cells where the table has {width}; "
                "a cell that holds the separator needs quotes"
            )
            self.broken[len(self.lines)] = Broken(reason)
            self._extend([row.line], [])

    def _add_lines(self, lines: Sequence[int]) -> None:
        """They stay a range for as long as there is no gap in them."""
        known = self.lines
        if not lines:
            return
        if isinstance(known, range):
            start = known.start if known else lines[0]
            if lines[0] == start + len(known) and lines[-1] - lines[0] == len(lines) - 1:
                self.lines = range(start, lines[-1] + 1)
                return
            known = self.lines = array("i", known)
        known.extend(lines)

    def _extend(self, lines: Sequence[int], columns: Sequence[Sequence[str]]) -> None:
        if self._has_flags and 0 < len(columns) < self.layout.width:
            rows = range(len(self.lines), len(self.lines) + len(lines))
            self.short.update(dict.fromkeys(rows, len(columns)))
        self._add_lines(lines)
        limits.check_shape(len(self.lines), self.layout.width)
        for column, pool, cells in zip(self.columns, self._pools, columns, strict=False):
            column += _shared(cells, pool) if len(pool) < _MOST_POOLED else cells
        for column in self.columns[len(columns) :]:
            column += [""] * len(lines)


def _shared(cells: Sequence[str], pool: dict[str, str]) -> Iterable[str]:
    """The pool's own copy of each cell. It soon has them all, and then one call finds them."""
    if len(cells[0] if cells else "") == 1 and len("".join(cells)) <= len(cells):
        return cells  # Python shares single characters itself.
    if len(cells) > 1:
        with suppress(KeyError):
            known: tuple[str, ...] = itemgetter(*cells)(pool)
            return known
    return map(pool.setdefault, cells, cells)


def _rows_that_are_not_data(table: Table, layout: Layout) -> dict[int, str]:
    total = len(table.lines)
    if not table.columns:
        return {row: "empty" for row in range(total) if row not in table.broken}
    header = [plain(name) for name in layout.header or []][: len(table.columns)]
    first = table.columns[0]
    suspects = _suspects(first.texts)
    if first.name in first.texts:
        suspects.add(first.name)
    rows = rows_holding(suspects, first.cells)
    # Among a hub's quantiles, "mean" is a model or an output type, and "overall" an age group.
    may_have_totals = not any(names_level(column.words) for column in table.columns)
    found = {}
    for row in sorted({*rows, *range(max(0, total - _FOOTER_ROWS), total), *range(min(1, total))}):
        cells = table.row(row)
        if row in table.broken:
            continue
        if not rules.filled(cells):
            found[row] = "empty"
        elif table.is_normalised:
            continue
        elif rules.is_comment(cells):
            found[row] = "comments"
        elif may_have_totals and rules.is_summary(cells):
            found[row] = "totals"
        elif header and list(map(plain, cells)) == header:
            found[row] = "the header again"
        elif header and row == 0 and rules.is_units(cells):
            found[row] = "units"
        elif row == total - 1 and _sums_up(table):
            found[row] = "totals"
    return found


def _suspects(texts: Iterable[str]) -> set[str]:
    """Those that may open a row that is not data. One search clears most batches of them."""
    found: set[str] = set()
    rest = iter(texts)
    while batch := list(islice(rest, _ROWS_A_BATCH)):
        if _SUSPECT_LINE.search("\n".join(["", *batch, ""])):
            found.update(filter(_SUSPECT.match, batch))
    return found


def _sums_up(table: Table) -> bool:
    """Whether the last row lacks the others' text, and each of its numbers is a mean or a sum."""
    last = table.row(len(table.lines) - 1)
    pairs = list(zip(table.columns, last, strict=True))
    is_unlabelled = any(
        not cell.strip() and all(any(map(str.isalpha, above)) for above in column.cells[:-1])
        for column, cell in pairs
    )
    filled = [column for column, cell in pairs if cell.strip()]
    return (
        is_unlabelled
        and len(table.lines) > 3
        and all(is_mean_or_sum(column.cells[-1], column.cells[:-1]) for column in filled)
    )
