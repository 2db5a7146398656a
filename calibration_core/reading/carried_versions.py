"""The columns in which a normalised ledger keeps its updates, so that they can be decided again.

`history` numbers the updated forecasts. `version: RULE` orders the rows of each, and its header
names the rule that decides among them. Under the rule "average", `stood_from` and `stood_until`
have the hour of each version, and the hour at which it stops standing if nothing replaces it.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from calibration_core.cells.dates import parse_date
from calibration_core.ledger.builder import LedgerBuilder
from calibration_core.ledger.fates import LIVE, SEALED
from calibration_core.ledger.model import AnyLedger
from calibration_core.ledger.options import Options
from calibration_core.ledger.stints import nearest_hour
from calibration_core.ledger.typed_columns import TypedColumns
from calibration_core.tables.table import Column, Table

_HISTORY, _STARTS, _ENDS = "history", "stood_from", "stood_until"
_RULES = {f"version: {rule}": rule for rule in ("last", "first", "average")}
VERSION_HEADERS = (_HISTORY, *_RULES, _STARTS, _ENDS)
_HOURS_A_DAY = 24
_MOST_DIGITS = 9


def version_columns(ledger: AnyLedger) -> dict[str, list[str]]:
    """Nothing, where no forecast was updated or every version counts."""
    ids, columns = ledger.ids, {}
    if ids.history and ids.made_at and ledger.update_rule != "all":
        # They are numbered afresh, since the original's order could give names away.
        numbers: dict[int, int] = {}
        columns[_HISTORY] = [
            "" if each is None else str(numbers.setdefault(each, len(numbers) + 1))
            for each in ids.history
        ]
        columns[f"version: {ledger.update_rule}"] = _places(ids.history, ids.made_at)
    if ids.starts and ids.ends:
        columns[_STARTS], columns[_ENDS] = _spelt(ids.starts), _spelt(ids.ends)
    return columns


def without_versions(table: Table) -> Table:
    return replace(table, columns=[c for c in table.columns if c.name not in VERSION_HEADERS])


def restore_versions(builder: LedgerBuilder[TypedColumns], table: Table, options: Options) -> None:
    """Call this before the rows get their fates back."""
    if "closes" not in builder.schema.roles:
        return
    found, log = {column.name: column for column in table.columns}, builder.log
    header = next((header for header in _RULES if header in found), None)
    if header and _HISTORY in found:
        rows = zip(found[_HISTORY].cells, log.fates, table.columns[-1].cells, strict=True)
        # As in any ledger, an open version and a resolved one do not replace each other.
        history = [
            (key.strip(), fate) if key.strip() and _takes_part(fate, left_out) else None
            for key, fate, left_out in rows
        ]
        builder.keys = replace(builder.keys, history=history, made_at=_numbers(found[header]))
        log.reading.updates = _RULES[header]
    if _STARTS in found and _ENDS in found:
        builder.keys = replace(
            builder.keys, starts=_hours(found[_STARTS]), ends=_hours(found[_ENDS])
        )
        log.reading.updates = "average"
    elif log.reading.updates == "average":
        log.reading.updates = "last"
    has_updates = options.updates == "average" or "superseded" in table.columns[-1].uses
    if has_updates and options.updates not in (None, log.reading.updates):
        log.reading.warn(
            "This is a shared or normalised copy, whose updates count as they did in the original. "
            "To count them in another way, grade the original.",
            recurs=True,
        )


def _takes_part(fate: str, left_out: str) -> bool:
    mark = left_out.strip()
    return mark == SEALED or (fate in LIVE and mark in ("", "superseded"))


def _places(histories: Sequence[int | None], times: Sequence[float | None]) -> list[str]:
    """Each row's place in its history, which tells less about a person than the time of day."""
    times_of = defaultdict(set)
    for history, time in zip(histories, times, strict=True):
        if history is not None and time is not None:
            times_of[history].add(time)
    places: dict[tuple[int | None, float | None], str] = {
        (history, time): str(place)
        for history, own in times_of.items()
        for place, time in enumerate(sorted(own), 1)
    }
    return [places.get(key, "") for key in zip(histories, times, strict=True)]


def _spelt(hours: Sequence[int | None]) -> list[str]:
    def spelling(hour: int) -> str:
        day, rest = divmod(hour, _HOURS_A_DAY)
        return f"{date.fromordinal(day)}T{rest:02}:00Z"

    spelt = {hour: spelling(hour) if hour else "" for hour in set(hours)}
    return list(map(spelt.__getitem__, hours))


def _numbers(column: Column) -> list[float | None]:
    def number(cell: str) -> float | None:
        return float(cell) if cell.isdecimal() and len(cell) <= _MOST_DIGITS else None

    return column.looked_up({cell: number(cell.strip()) for cell in column.uses})


def _hours(column: Column) -> list[int | None]:
    moments = {cell: parse_date(cell, "dmy") for cell in column.uses}
    return column.looked_up({c: nearest_hour(m.order) if m else None for c, m in moments.items()})
