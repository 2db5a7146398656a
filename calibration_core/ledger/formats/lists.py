"""The forecasts listed in a post -> Table."""

from dataclasses import dataclass, replace

from calibration_core.ledger import limits
from calibration_core.ledger.cells.outcomes import parse_outcome
from calibration_core.ledger.cells.text import plain
from calibration_core.ledger.formats.document import Document, Line, Span, dominant_style
from calibration_core.ledger.formats.list_items import MARKER, PERCENTAGE, Item, parse_item
from calibration_core.ledger.options import Options
from calibration_core.ledger.table import Column, Note, Table
from calibration_core.wording import on_lines

_LONGEST_LABEL = 60


@dataclass
class _Entry:
    line: Line
    item: Item
    domain: str = ""

    @property
    def is_listed(self) -> bool:
        return self.line.is_item or bool(MARKER.match(self.line.text))

    @property
    def has_outcome(self) -> bool:
        return bool(self.item.outcome or self.item.tick_box)


def read_list(document: Document, format_name: str, options: Options) -> Table | None:
    entries = _entries(document, options)
    notes = []
    # A percentage that merely ends a line is taken only from a list that is all written that way.
    least = 1 if any(entry.item.apartness > 0 and entry.is_listed for entry in entries) else 0
    if not least and any(entry.item.apartness > 1 for entry in entries):
        least = 1
    rows = _rows(entries, least)
    if not rows:
        return None
    if not least and any(row.item.apartness == 0 for row in rows):
        warning = "The percentage that ends each line was read as its probability."
        notes.append(Note(warning, warning=True))
    taken = {id(row) for row in rows}
    if prose := [
        e for e in entries if id(e) not in taken and PERCENTAGE.search(e.line.text[:5000])
    ]:
        lines = on_lines(sorted({entry.line.number for entry in prose}))
        notes.append(Note(f"Prose that has a percentage, but was not counted: {lines}."))
    marks = _marks(rows)
    is_marked = any(
        mark != "plain" for row, mark in zip(rows, marks, strict=True) if not row.item.outcome
    )
    columns = [
        Column("Claim", [row.item.claim for row in rows]),
        Column("Probability", [r.item.probability * (r.item.apartness >= least) for r in rows]),
        Column("Outcome", _outcomes(rows, is_marked=is_marked)),
    ]
    if len({row.domain for row in rows}) > 1:
        columns.append(Column("Domain", [row.domain for row in rows]))
    lines_read = [row.line.number for row in rows]
    return Table(
        format=format_name, name="List", columns=columns, lines=lines_read, marks=marks, notes=notes
    )


def _entries(document: Document, options: Options) -> list[_Entry]:
    """Each line, parsed. An item that was wrapped over several lines is joined up again."""

    def is_outcome(text: str) -> bool:
        text = text.strip()
        if plain(text) in options.outcome_table:
            return True
        return any(map(str.isalnum, text)) and parse_outcome(text) is not None

    entries: list[_Entry] = []
    for line in document.lines:
        limits.check_cell(len(line.text), line.number)
        entry = _Entry(line, parse_item(line.spans, is_outcome))
        last = entries[-1] if entries and line.is_continuation else None
        if last and last.is_listed and not entry.is_listed and len(last.line.spans) < 50:
            is_only_outcome = not entry.item.claim or is_outcome(entry.item.claim)
            if last.item.apartness < 1 or (is_only_outcome and not entry.item.probability):
                last.line = replace(last.line, spans=[*last.line.spans, Span(" "), *line.spans])
                last.item = parse_item(last.line.spans, is_outcome)
                continue
        entries.append(entry)
    return entries


def _rows(entries: list[_Entry], least: int) -> list[_Entry]:
    """The forecasts, and their siblings that lack a probability, which must be accounted for."""
    has_list = any(entry.is_listed and entry.item.apartness >= least for entry in entries)
    candidates: list[_Entry] = []
    domain, forecast_depth = "", None
    for entry, following in zip(entries, [*entries[1:], None], strict=False):
        line, is_forecast = entry.line, entry.item.apartness >= least
        if forecast_depth is not None and line.depth <= forecast_depth and entry.is_listed:
            forecast_depth = None
        is_remark = forecast_depth is not None and line.depth > forecast_depth
        is_prose = not entry.is_listed and (has_list or line.is_heading)
        if is_forecast and (entry.has_outcome or not (is_remark or is_prose)):
            forecast_depth = forecast_depth if is_remark else line.depth or None
        elif not is_remark and _is_label(entry, following):
            domain, forecast_depth = entry.item.claim.strip(" :"), None
            continue
        elif is_remark or not (entry.is_listed or entry.has_outcome):
            continue
        entry.domain = domain
        candidates.append(entry)
    groups = {entry.line.group for entry in candidates if entry.item.apartness >= least}
    return [entry for entry in candidates if entry.line.group in groups]


def _is_label(entry: _Entry, following: _Entry | None) -> bool:
    """A heading, or a short line that introduces a list as a heading would."""
    line, text = entry.line, entry.line.text.strip()
    if line.is_heading:
        return True
    if following is None or len(text) > _LONGEST_LABEL or entry.has_outcome:
        return False
    if entry.is_listed:
        return following.line.depth > line.depth
    is_set_apart = text.endswith(":") or text.isupper() or "bold" in dominant_style(line.spans)
    return is_set_apart or (following.is_listed and len(text.split()) <= 3 and text[-1:].isalpha())


def _marks(rows: list[_Entry]) -> list[str]:
    """A style on the probability alone is decoration, unless only some items have it."""
    unresolved = [row.item for row in rows if not row.has_outcome and row.item.probability]
    varies = len({item.probability_style for item in unresolved}) > 1
    return [
        item.tick_box
        or (item.probability_style if varies and item.style == "plain" else item.style)
        for item in (row.item for row in rows)
    ]


def _outcomes(rows: list[_Entry], *, is_marked: bool) -> list[str]:
    """A remark may be an outcome in the author's own words, so it is not passed over as pending."""
    any_outcome = any(row.item.outcome for row in rows)

    def cell(item: Item) -> str:
        is_claim_ending = item.claim.rstrip(" .!)]").endswith(item.remark)
        if item.outcome or is_marked or (is_claim_ending and not any_outcome):
            return item.outcome
        return item.remark

    return [cell(row.item) for row in rows]
