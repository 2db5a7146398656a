"""A column of probabilities: its scale, and each distinct cell's value, or why it has none."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from calibration_core.cells.headers import PERCENT
from calibration_core.cells.probability import Stated, parse_probability, rescaled, word_key
from calibration_core.cells.text import LONGEST_VALUE, plain, tidy
from calibration_core.errors import Choice, LedgerError
from calibration_core.ledger.options import Options
from calibration_core.ledger.readings import Conversion, ReadingLog
from calibration_core.regexes import regex
from calibration_core.sequences import seldom_repeats
from calibration_core.tables.table import Column, is_missing
from calibration_core.wording import counted, listed, quoted

_OUT_OF_TEN = regex(r"(?:\b[01] ?(?:-|–|to) ?|/ ?|out of )10\b")
_OUT_OF_HUNDRED = regex(r"(?:\b[01] ?(?:-|–|to) ?|/ ?|out of )100\b")
# Among fractions, 80 can only be a percent. 8 could as well be a slip for 0.8.
_SURELY_A_PERCENT = 10
# A program that adds up chances may write 1.0000000000000002.
_FLOAT_NOISE = 1e-12
_ANY_FRACTION = "0.5"


class Probabilities(NamedTuple):
    values: dict[str, float | None]
    problems: dict[str, str]


def read_probabilities(
    column: Column, options: Options, reading: ReadingLog, scale: int | None = None
) -> Probabilities:
    """`scale` is the format's own, if it has one."""
    stated = {cell: parse_probability(cell, options.words) for cell in column.distinct}
    chosen = options.scale or scale
    reading.scale = scale = chosen or _find_scale(column, stated, reading)
    values: dict[str, float | None] = {}
    problems: dict[str, str] = {}
    strays = []
    for cell, found in stated.items():
        value = None if found is None else found.value
        if found and found.form == "bare":
            is_stray = scale == 1 and not chosen and _SURELY_A_PERCENT <= found.value <= 100
            value = rescaled(found.value, 100 if is_stray else scale)
            if is_stray:
                strays.append(cell)
        if value is not None and 1 < value < 1 + _FLOAT_NOISE:
            value = 1.0
        if value is None or not 0 <= value <= 1:
            value, problems[cell] = None, _problem(cell, found, scale)
        values[cell] = value
    if strays:
        reading.warn(
            f"Among fractions, {_some(strays)} could only be a percent, and was read as one."
        )
    if hedged := [cell for cell, found in stated.items() if found and found.approximate]:
        reading.note(f"Read as the number itself, without its qualifier: {_some(hedged)}.")
    _record_words(column, stated, reading)
    return Probabilities(values, problems)


def read_probabilities_by_row(
    column: Column, options: Options, reading: ReadingLog, scale: int | None = None
) -> tuple[list[float | None], dict[str, str]]:
    """Each row's value, and the problem of each cell that has none."""
    # Someone's own word may look like a number.
    has_digits = any(map(str.isdigit, "".join(options.words)))
    if has_digits or not seldom_repeats(column.cells):
        found = read_probabilities(column, options, reading, scale)
        return column.looked_up(found.values), found.problems
    # Every plain fraction says the same about the column, so one of them can stand in for all.
    numbers = column.numbers
    others = []
    if min(numbers) <= 0 or max(numbers) >= 1:
        others = [row for row, number in enumerate(numbers) if not 0.0 < number < 1.0]
    cells = [_ANY_FRACTION] * len(numbers)
    for row in others:
        cells[row] = column.cells[row]
    found = read_probabilities(replace(column, cells=cells), options, reading, scale)
    values: list[float | None] = list(numbers)
    if reading.scale and reading.scale != 1:
        values = [rescaled(n, reading.scale) if 0 < n < 1 else None for n in numbers]
    for row in others:
        values[row] = found.values[cells[row]]
    return values, found.problems


def is_in_percents(column: Column) -> bool | None:
    """Whether a column's bare numbers are percents; `None` if it has none that would tell."""
    above, below = _voters({cell: parse_probability(cell) for cell in column.distinct})
    return _outvote(above, below, column) if above or below else None


def _voters(stated: Mapping[str, Stated | None]) -> tuple[list[str], list[str]]:
    """Cells above 1 and cells below it. 0 and 1 fit either scale, so they have no vote."""
    above, below = [], []
    for cell, found in stated.items():
        if found and found.form == "bare":
            if 1 + _FLOAT_NOISE < found.value <= 100:
                above.append(cell)
            elif 0 < found.value < 1:
                below.append(cell)
    return above, below


def _outvote(these: list[str], those: list[str], column: Column) -> bool:
    """Rows are counted only if both sides have some."""
    return _rows_of(these, column) > _rows_of(those, column) if these and those else bool(these)


def _rows_of(cells: list[str], column: Column) -> int:
    return sum(column.uses[cell] for cell in cells)


def _find_scale(column: Column, stated: Mapping[str, Stated | None], reading: ReadingLog) -> int:
    above, below = _voters(stated)
    header = plain(column.name) if column.has_header else ""
    if _OUT_OF_TEN.search(header) and above:
        return 10
    says_percent = bool(column.words & PERCENT or _OUT_OF_HUNDRED.search(header))
    signed = [cell for cell, found in stated.items() if found and found.form == "percent"]
    bare = {f.value for f in stated.values() if f and f.form == "bare" and 0 <= f.value <= 100}
    if not _outvote(above, below, column):
        if signed and not below and 1 in bare:
            cause = f"In {quoted(column.name)}, a bare 1 stands among percents. What does it mean?"
            raise _scale_question(cause, {100: "1%", 1: "100%"})
        if says_percent and below:
            reading.warn(
                f"{quoted(column.name)} holds numbers below 1, read as fractions: 0.8 is 80%."
            )
        return 1
    may_be_out_of_ten = max(bare) <= 10 and not says_percent
    if may_be_out_of_ten and not below and _outvote(signed, above, column):
        reading.warn(f"Read as percents, like the rest, though they lack the sign: {_some(above)}.")
    elif may_be_out_of_ten:
        if all(value.is_integer() for value in bare):
            cause = (
                f"The numbers in {quoted(column.name)} are whole and never pass 10, so they may be "
                "a rating. What does 7 mean?"
            )
            raise _scale_question(cause, {10: "70% (out of 10)", 100: "7%"})
        reading.warn(
            "The probabilities never pass 10. They were read as percents: 7.5 is 7.5%.",
            "If they are betting odds, give --odds decimal.",
            [Choice("They are decimal odds", {"odds": "decimal"})],
        )
    elif below:
        numbers = counted(_rows_of(below, column), "number")
        reading.warn(f"In a column of percents, {numbers} below 1 read as under 1%.")
    return 100


def _scale_question(cause: str, meanings: dict[int, str]) -> LedgerError:
    remedy = listed((f"--scale {scale} for {text}" for scale, text in meanings.items()), "or")
    choices = [Choice(text, {"scale": scale}) for scale, text in meanings.items()]
    return LedgerError(cause, f"Use {remedy}.", choices)


def _problem(cell: str, stated: Stated | None, scale: int) -> str:
    if not cell.strip():
        return "the probability is missing"
    if stated is None:
        return f"{quoted(cell)} is not a probability"
    limit = f"0 to {scale}, the scale of its column" if stated.form == "bare" else "0% to 100%"
    return f"the probability {quoted(cell)} is outside {limit}"


def _record_words(column: Column, stated: Mapping[str, Stated | None], reading: ReadingLog) -> None:
    rows: dict[tuple[str, float], int] = {}
    unknown = set()
    for cell, found in stated.items():
        if found is None and len(cell) <= LONGEST_VALUE and not is_missing(cell):
            unknown.add(word_key(tidy(cell)))
        elif found and found.form == "word":
            key = word_key(cell), found.value
            rows[key] = rows.get(key, 0) + column.uses[cell]
    reading.words = [Conversion(word, value, n) for (word, value), n in sorted(rows.items())]
    reading.unknown_words = sorted(unknown)


def _some(cells: list[str]) -> str:
    return listed(map(quoted, sorted(cells)))


def values_of(column: Column) -> list[float | None]:
    """On the likeliest scale, for comparing columns before any has its role."""
    scale = 100 if is_in_percents(column) else 1
    values = read_probabilities(column, Options(), ReadingLog(), scale).values
    return [values[cell] for cell in column.cells]
