"""Gathers the cells of each forecast, from a column for each level or from a row for each."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from calibration_core.cells.bare_numbers import other_texts
from calibration_core.cells.levels import as_level
from calibration_core.cells.quantities import parse_amount
from calibration_core.ledger.columns.quantiles import LongColumns, says_quantile
from calibration_core.tables.table import Column, Table, is_missing

# A level, or the cell that should have held one.
Level = float | str


class Typed(NamedTuple):
    """One forecast: its rows in the table, and a cell for each of its levels."""

    rows: Sequence[int]
    levels: tuple[Level, ...]
    cells: Sequence[str]


class Gathered(NamedTuple):
    """`others` has the rows that hold no quantile, by why they cannot be scored."""

    forecasts: Iterator[Typed]
    others: Mapping[str, Sequence[int]]


def gather_wide(table: Table, columns: Mapping[Column, float]) -> Gathered:
    levels = tuple(columns.values())
    rows = enumerate(zip(*(column.cells for column in columns), strict=True))
    return Gathered((Typed([r], levels, cells) for r, cells in rows if r not in table.broken), {})


def gather_long(table: Table, columns: LongColumns, ids: Sequence[Column]) -> Gathered:
    """Rows that agree in all of `ids` are one forecast."""
    others: dict[str, list[int]] = defaultdict(list)
    members: dict[tuple[str, ...], list[int]] = defaultdict(list)
    level_cells, value_cells = columns.level.cells, columns.value.cells
    blank_values = set(filter(is_missing, other_texts(value_cells)))
    reasons = [""] * len(table.lines)
    if types := columns.output_type:
        reasons = types.looked_up({cell: _why_not_scored(cell) for cell in types.uses})
    rows = zip(reasons, *(column.cells for column in ids), strict=True)
    for row, key in enumerate(rows):
        if row in table.broken:
            continue
        if value_cells[row] in blank_values:
            others["it states no quantile"].append(row)
        elif key[0]:
            others[key[0]].append(row)
        else:
            members[key].append(row)
    levels = _levels({level_cells[row] for own in members.values() for row in own})
    forecasts = (
        Typed(own, tuple([levels[level_cells[r]] for r in own]), [value_cells[r] for r in own])
        for own in members.values()
    )
    return Gathered(forecasts, others)


def _why_not_scored(output_type: str) -> str:
    if says_quantile(output_type):
        return ""
    word = output_type.strip().lower()
    # Any other text is not repeated, since it may have slipped in from a private cell.
    is_known = word in ("pmf", "cdf", "mean", "median", "sample", "point")
    return f"its output type is {f'{word}, ' if is_known else ''}not quantile"


def _levels(cells: set[str]) -> dict[str, Level]:
    amounts = {cell: parse_amount(cell.replace(",", ".").strip().lstrip("qQpP")) for cell in cells}
    numbers = [amount.value for amount in amounts.values() if amount and not amount.unit]
    # Most decide, so that one mistyped level cannot turn the others into percents.
    scale = 100 if 2 * sum(number > 1 for number in numbers) > len(numbers) else 1
    levels: dict[str, Level] = {}
    for cell, amount in amounts.items():
        levels[cell] = cell
        if amount and amount.unit in ("", "%"):
            levels[cell] = as_level(amount.value, 100 if amount.unit else scale)
    return levels
