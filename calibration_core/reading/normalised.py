"""The normalised ledger: what is downloaded, shared and published.

It has one column for each role, named for it, with values in one spelling. Its last column says
which rows were left out and why, so it reads back to the same report with no choices to make.
A reference keeps its name, in a header such as "reference: market". A column `own_answer`
is there if the outcomes say whether each forecaster's own answer was correct. Updates have
columns of their own (`carried_versions.py`), and a pending row may be sealed (`report/sealing.py`).
"""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from datetime import date

from calibration_core.cells.dates import in_digits
from calibration_core.cells.text import defused, tidy
from calibration_core.ledger.events import events_to_store
from calibration_core.ledger.fates import FATES, LIVE, SEALED, Fate
from calibration_core.ledger.model import AnyLedger
from calibration_core.ledger.options import Options
from calibration_core.ledger.quotations import without_quotations
from calibration_core.ledger.readings import REFERENCE_PREFIX, ReadingLog
from calibration_core.ledger.row_log import RowLog
from calibration_core.ledger.schema import DATE_ROLES, Schema
from calibration_core.reading.anonymous import anonymous
from calibration_core.reading.carried_versions import version_columns
from calibration_core.reading.carried_warnings import warnings_column
from calibration_core.regexes import regex
from calibration_core.report.sealing import rows_held_back
from calibration_core.sequences import rows_where
from calibration_core.tables.table import LEFT_OUT, Table
from calibration_core.wording import in_full

Columns = dict[str, list[str]]

_LEADING_ROLES = ("claim", "forecaster", "domain")
_OWN_ANSWER = "own_answer"
_NEEDS_QUOTES = regex(r'[",;|\t\n]')


def normalise(ledger: AnyLedger, *, claims: bool = True, names: bool = True) -> Columns:
    """Parsed values only, since a cell that could not be read may hold anything."""
    ledger = anonymous(ledger, claims=claims, names=names).ledger
    columns = {role: _spelt(role, column) for role, column in _values_by_role(ledger).items()}
    for role in DATE_ROLES:
        if role in ledger.cells and role not in columns:  # Its date order is still open.
            days = {cell: in_digits(cell) for cell in set(ledger.cells[role])}
            columns[role] = list(map(days.__getitem__, ledger.cells[role]))
    left_out = [""] * len(ledger.fates)
    for row in rows_where(fate not in LIVE for fate in ledger.fates):
        fate, reason = ledger.fates[row], without_quotations(ledger.reasons[row])
        left_out[row] = f"{fate}: {reason}" if reason and fate != "superseded" else fate
    for row in rows_held_back(ledger):
        left_out[row] = SEALED
    name = ledger.reading.reference_name
    headers = {} if name == "reference" else {"reference": REFERENCE_PREFIX + name}
    headed = {headers.get(role, role): cells for role, cells in columns.items()}
    remarks = version_columns(ledger) | _remarks(ledger, len(left_out))
    return {**headed, **remarks, LEFT_OUT: left_out}


def tally_only(ledger: AnyLedger, tallied: Mapping[str, Sequence[object]]) -> Columns:
    """Just how often the `tallied` columns held each combination of values."""
    counts: Counter[tuple[str, ...]] = Counter()
    blank = [""] * len(tallied)
    spelt = zip(*(_spelt(role, values) for role, values in tallied.items()), strict=True)
    for cells, fate, count in zip(spelt, ledger.fates, ledger.counts, strict=True):
        counts[(*cells, "") if fate in LIVE else (*blank, fate)] += count
    keys = sorted(counts)
    return {
        **{role: [key[at] for key in keys] for at, role in enumerate(tallied)},
        "count": [str(counts[key]) for key in keys],
        **_remarks(ledger, len(keys)),
        LEFT_OUT: [key[-1] for key in keys],
    }


def to_csv(columns: Mapping[str, Sequence[str]]) -> str:
    """`csv.writer` cannot be told to quote the other separators too, as this format does."""

    def field(cell: str) -> str:
        return '"{}"'.format(cell.replace('"', '""')) if _NEEDS_QUOTES.search(cell) else cell

    rows = [list(columns), *zip(*columns.values(), strict=True)]
    return "".join(",".join(map(field, row)) + "\n" for row in rows)


def with_fixed_roles(table: Table, options: Options, schema: Schema) -> Options:
    """Nothing is detected, so a stored ledger reads the same however detection changes."""
    headers = {column.name for column in table.columns}
    fixed = {role: [role] if role in headers else [] for role in schema.roles}
    if "reference" in fixed:
        fixed["reference"] += sorted(h for h in headers if h.startswith(REFERENCE_PREFIX))
    return replace(options, columns={**fixed, **options.columns})


def restore_fates(log: RowLog, table: Table, histories: Sequence[Hashable] | None) -> None:
    """Grading decides again among the rows that have a history."""
    left_out: dict[str, Fate] = {fate: fate for fate in FATES if fate not in LIVE}
    cells = table.columns[-1].cells
    for row in rows_where(map(str.strip, cells)):
        word, _, reason = cells[row].strip().partition(": ")
        if word == SEALED:
            log.fates[row] = "pending"
            log.reasons.pop(row, None)
        elif word == "superseded" and histories and histories[row]:
            continue
        elif word in left_out:
            log.overrule(row, left_out[word], reason or "it was left out of the original")
        else:
            log.overrule(row, "unscorable", cells[row])


def restore_own_answers(table: Table, reading: ReadingLog) -> Table:
    """Note whether the table has the column that says so, and return it without."""
    others = [column for column in table.columns if column.name != _OWN_ANSWER]
    reading.judges_answers = len(others) < len(table.columns)
    return replace(table, columns=others)


def _remarks(ledger: AnyLedger, length: int) -> Columns:
    """What the original's headers and cells said, which the normalised ones would not."""
    own_answers = {_OWN_ANSWER: ["yes"] * length} if ledger.reading.judges_answers else {}
    return own_answers | warnings_column(ledger, length)


def _values_by_role(ledger: AnyLedger) -> dict[str, Sequence[object]]:
    """In the order of the normalised ledger's columns."""
    values = ledger.columns.by_name() | ledger.context.by_name() | ledger.dates.by_name()
    if ledger.ids.question is not None:
        values["question"] = ledger.ids.question
    if (events := events_to_store(ledger)) is not None:
        values["event"] = events
    roles = sorted(ledger.schema.roles, key=lambda role: role not in _LEADING_ROLES)
    return {role: values[role] for role in roles if role in values}


def _spelt(role: str, values: Sequence[object]) -> list[str]:
    spelt = {value: _spelling(role, value) for value in set(values)}
    return list(map(spelt.__getitem__, values))


def _spelling(role: str, value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case str():
            return defused(tidy(value) if role == "claim" else value)
        case date():
            return value.isoformat()
        case int() if role in DATE_ROLES:
            return date.fromordinal(value).isoformat()
        case int() | float():
            return in_full(value)
    raise TypeError(f"the {role} column holds a {type(value).__name__}, which has no spelling")
