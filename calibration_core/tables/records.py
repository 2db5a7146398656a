"""Records, from JSON or YAML -> Table. Scalars arrive as the text that was written."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import Any

from calibration_core.regexes import regex
from calibration_core.sequences import Lazy, picked
from calibration_core.tables import limits
from calibration_core.tables.grid import table_from_rows
from calibration_core.tables.layout import Row
from calibration_core.tables.nesting import has_probability, unnest
from calibration_core.tables.spans import Locator, Span
from calibration_core.tables.table import Broken, Column, Place, Table, unique_names

_DAY = regex(r"\d{4}-\d\d-\d\d")


class Items(list[Any]):
    """A list that knows where in the text each of its items stands."""

    def __init__(self, locator: Locator) -> None:
        super().__init__()
        self._locator = locator
        self._starts, self._stops = array("i"), array("i")

    def add(self, item: object, start: int, stop: int) -> None:
        self.append(item)
        self._starts.append(start)
        self._stops.append(stop)
        limits.check_shape(len(self))

    def add_all(self, items: Iterable[object], starts: Iterable[int], stops: Iterable[int]) -> None:
        self.extend(items)
        self._starts.extend(starts)
        self._stops.extend(stops)
        limits.check_shape(len(self))

    @property
    def lines(self) -> list[int]:
        return list(map(self._locator.line, self._starts))

    @property
    def spans(self) -> Sequence[Span]:
        return Lazy(len(self), partial(_span_of_item, self._locator, self._starts, self._stops))


def _span_of_item(locator: Locator, starts: Sequence[int], stops: Sequence[int], at: int) -> Span:
    return locator.span(starts[at], stops[at])


def placed(items: list[Any]) -> Iterator[tuple[Place, Any]]:
    lines, spans = _lines_and_spans(items)
    for at, item in enumerate(items):
        yield Place(lines[at], spans[at] if spans else None), item


def _lines_and_spans(items: list[Any]) -> tuple[Sequence[int], Sequence[Span] | None]:
    """A list that lay too deep in its document to be followed is put on line 1."""
    if isinstance(items, Items):
        return items.lines, items.spans
    return [1] * len(items), None


def tables_in(document: object, format_name: str, path: str = "") -> list[Table]:
    """Every list of records in a document, named by its key."""
    if isinstance(document, list):
        if not any(isinstance(item, dict | list | Broken) for item in document):
            return []
        table = _table_of(document, *_lines_and_spans(document), format_name)
        return [replace(table, name=path, depth=path.count("."))]
    if not isinstance(document, dict) or not document:
        return []
    if isinstance(document.get("columns"), list) and isinstance(document.get("data"), list):
        header = list(map(cell_text, document["columns"]))
        rows = [
            dict(zip(header, item, strict=False)) if isinstance(item, list) else item
            for item in document["data"]
        ]
        table = _table_of(rows, *_lines_and_spans(document["data"]), format_name)
        return [replace(table, name=path, depth=path.count("."))]
    if path and _is_keyed_by_id(document):
        records = _records_of_mapping(document)
        table = _table_of(records, range(1, len(records) + 1), None, format_name)
        return [replace(table, name=path, depth=path.count("."))]
    if _is_keyed_by_day(document):
        return [replace(_table_of_days(document, format_name), name=path, depth=path.count("."))]
    found = [
        table
        for key, value in document.items()
        for table in tables_in(value, format_name, f"{path}.{key}" if path else str(key))
    ]
    if found or path:
        return found
    records = _records_of_mapping(document)
    return [_table_of(records, range(1, len(records) + 1), None, format_name)]


def _is_keyed_by_id(document: dict[str, Any]) -> bool:
    values = list(islice(document.values(), 20))
    return len(values) > 4 and all(isinstance(v, dict) and has_probability(v) for v in values)


def _is_keyed_by_day(document: dict[str, Any]) -> bool:
    return len(document) > 1 and all(
        isinstance(items, list) and _DAY.match(key) for key, items in document.items()
    )


def _table_of_days(days: dict[str, list[Any]], format_name: str) -> Table:
    """A log that is filed by day is one ledger. Each record takes its day, if it has no date."""
    records, places = [], []
    for day, items in days.items():
        for place, item in placed(items):
            records.append({"date": day, **item} if isinstance(item, dict) else item)
            places.append(place)
    spans = [place.span for place in places if place.span]
    lines = [place.line for place in places]
    return _table_of(records, lines, spans if len(spans) == len(lines) else None, format_name)


def _table_of(
    items: list[Any], lines: Sequence[int], spans: Sequence[Span] | None, format_name: str
) -> Table:
    """A record's keys are the header. A bare list is a row with no header."""
    if sum(isinstance(item, list) for item in items) > len(items) / 2:
        return _table_of_lists(items, lines, spans, format_name)
    if unnested := unnest(items):
        rows = unnested.parents
        table = _table_of(
            unnested.records, picked(lines, rows), spans and picked(spans, rows), format_name
        )
        return table.with_notes(*unnested.notes)
    broken: dict[int, Broken] = {}
    cells = _cells_by_column(items)
    if cells is None:
        cells, broken = _cells_by_record(items, lines)
    columns = list(map(Column, unique_names(cells), cells.values()))
    return Table(format=format_name, columns=columns, lines=lines, spans=spans, broken=broken)


def _cells_by_column(items: list[Any]) -> dict[str, list[str]] | None:
    """The quick way, for flat records within the limits. `None` for any others."""
    if set(map(type, items)) != {dict}:
        return None
    keys = dict.fromkeys(chain.from_iterable(items))
    if len(keys) > limits.MAX_COLUMNS or len(keys) * len(items) > limits.MAX_CELLS:
        return None
    cells = {}
    for key in keys:
        values = [record.get(key, "") for record in items]
        types = set(map(type, values))
        if not isinstance(key, str) or any(issubclass(each, dict) for each in types):
            return None
        cells[key] = values if types == {str} else list(map(cell_text, values))
        if max(map(len, cells[key])) > limits.MAX_CELL:
            return None
    return cells


def _cells_by_record(
    items: list[Any], lines: Sequence[int]
) -> tuple[dict[str, list[str]], dict[int, Broken]]:
    cells: dict[str, list[str]] = {}
    broken = {}
    for row, (line, record) in enumerate(zip(lines, items, strict=True)):
        if not isinstance(record, dict):
            is_broken = isinstance(record, Broken)
            broken[row] = record if is_broken else Broken("it is not a record", cell_text(record))
            continue
        for key, text in _flattened(record):
            if key not in cells:
                limits.check_shape(len(items), len(cells) + 1)
                cells[key] = [""] * len(items)
            limits.check_cell(len(text), line)
            cells[key][row] = text
    return cells, broken


def cell_text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list):
        return "; ".join(cell_text(item) for item in value if not isinstance(item, dict | list))
    return ""


def _flattened(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", cell_text(value)


def _table_of_lists(
    items: list[Any], lines: Sequence[int], spans: Sequence[Span] | None, format_name: str
) -> Table:
    # Several rows may share a line, so they are laid out by position and then given their lines.
    rows = []
    for position, (line, item) in enumerate(zip(lines, items, strict=True), 1):
        if isinstance(item, list):
            rows.append(Row(position, list(map(cell_text, item))))
            limits.check_cell(max(map(len, rows[-1].cells), default=0), line)
        else:
            rows.append(Row(position, ["?"], "it is not a list of cells like the others"))
    table = table_from_rows(rows, format_name, None, lines)
    kept = [position - 1 for position in table.lines]
    return replace(table, lines=picked(lines, kept), spans=spans and picked(spans, kept))


def _records_of_mapping(document: dict[str, Any]) -> list[Any]:
    """Columns by name, as pandas writes them; records by id; or else a single record."""
    values = list(document.values())
    if all(isinstance(value, list) and len(value) == len(values[0]) for value in values):
        return [dict(zip(document, row, strict=True)) for row in zip(*values, strict=True)]
    if not all(isinstance(value, dict) for value in values):
        return [document]
    if all(key.isdigit() for key in values[0]):
        limits.check_shape(len(values[0]), len(values))
        return [{name: column.get(key) for name, column in document.items()} for key in values[0]]
    return [{"title": key, **record} for key, record in document.items()]
