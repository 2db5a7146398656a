"""Find the header, and tell data rows from the titles, comments and totals around them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from calibration_core.cells.headers import KEY_ROLE, role_weight
from calibration_core.cells.levels import header_levels
from calibration_core.cells.outcomes import parse_outcome
from calibration_core.cells.probability import could_be_probability, parse_probability
from calibration_core.cells.text import LONGEST_VALUE, plain, tidy
from calibration_core.regexes import regex
from calibration_core.tables.form_rows import form_row
from calibration_core.tables.table import LEFT_OUT

HEAD_ROWS = 60
_DATA_ROWS_SEEN = 12
_FEWEST_ROLES = _FEWEST_OPTIONS = 3
SUMMARY_LABEL = (
    r"(?:grand |sub-? ?)?totals?|sum|averages?|avg|mean|median|overall|all|summary|"
    r"(?:mean |average )?brier(?: score)?"
    r"|summe|gesamt|mittelwert|durchschnitt|moyenne|somme|promedio|suma|totale|totaal"
)
_SUMMARY = regex(rf"(?:{SUMMARY_LABEL}) ?(?:\(.*\))? ?:?")
_SIDE = regex(r"(?:home|draw|away)(?: win)?(?: ?%)?")
_SPREADSHEET_ERROR = regex(r"#(?:n/a|[a-z/0]+[!?])")
_UNIT = regex(r"[(\[].*[)\]]|%|percent|units?|text|date|yes/no|y/n|0 ?[-–/] ?1(?:00)?|[-:= ]+")


class Row(NamedTuple):
    """`problem` says why the line could not be split; its one cell is then the line as typed."""

    line: int
    cells: Sequence[str]
    problem: str = ""


@dataclass(frozen=True)
class Layout:
    """Where a table stands among the rows of a file."""

    header: list[str] | None
    width: int
    first_line: int
    title_lines: list[int]


def find_layout(head: Sequence[Row], header: bool | None = None) -> Layout:
    """Where the table starts, judged from a file's first rows. `header` overrules the finding."""
    rows = [row for row in head if filled(row.cells)]
    if not rows:
        return Layout(None, 0, 1, [])
    if rows[0].cells[-1] == LEFT_OUT:
        return Layout(list(rows[0].cells), len(rows[0].cells), rows[0].line + 1, [])
    every_line = [row.line for row in rows]
    rows = _without_form_rows(rows)
    usable = [row for row in rows if not row.problem and not is_comment(row.cells)] or rows
    widths = Counter(len(row.cells) for row in [r for r in usable if has_value(r.cells)] or usable)
    width = max(widths, key=lambda width: (widths[width], width))
    found = None
    if header is not False:
        found = _header_of_levels(usable) or _named_header(rows) or _unnamed_header(usable)
    if found is None:
        is_narrow = max(len(filled(row.cells)) for row in usable) == 1
        first = next(
            (row for row in rows if is_narrow or row.problem or not _is_title(row.cells)), rows[0]
        )
        if not header:
            return Layout(None, width, first.line, [n for n in every_line if n < first.line])
        found = first
    names = [tidy(cell) for cell in found.cells]
    names[0] = names[0].removeprefix("# ")
    if _has_row_names(names, [row for row in usable if row.line > found.line]):
        names.insert(0, "")
    return Layout(names, len(names), found.line + 1, [n for n in every_line if n < found.line])


def filled(cells: Sequence[str]) -> list[str]:
    return [cell for cell in cells if cell.strip()]


def is_probability(cell: str) -> bool:
    return _opens_as_probability(cell[: 4 * LONGEST_VALUE])


@lru_cache(maxsize=1024)
def _opens_as_probability(start: str) -> bool:
    """Cached, since every guess at a separator or a header asks about the same first rows."""
    return could_be_probability(parse_probability(start))


def has_value(cells: Sequence[str]) -> bool:
    return any(map(is_probability, cells))


def is_forecast(cells: Sequence[str]) -> bool:
    """Whether one cell could be a probability and another says yes or no."""
    probabilities = [index for index, cell in enumerate(cells) if is_probability(cell)]
    return bool(probabilities) and any(
        _is_resolved(cell) and probabilities != [index] for index, cell in enumerate(cells)
    )


def is_comment(cells: Sequence[str]) -> bool:
    if not cells or not cells[0].lstrip().startswith("#"):
        return False
    if _SPREADSHEET_ERROR.fullmatch(plain(cells[0])):
        return False
    return not any(is_probability(cell) or _is_resolved(cell) for cell in cells[1:])


def is_summary(cells: Sequence[str]) -> bool:
    """A total or an average. A bet called "Total" that has a worded outcome is not one."""
    if not any(len(cell) < 40 and _SUMMARY.fullmatch(plain(cell)) for cell in cells):
        return False
    return not any(parse_outcome(cell) and not is_probability(cell) for cell in filled(cells))


def is_units(cells: Sequence[str]) -> bool:
    return all(len(cell) < 40 and _UNIT.fullmatch(plain(cell)) for cell in filled(cells))


def header_strength(cells: Sequence[str]) -> int:
    """The sum of the cells' role weights, or 0 if the row holds what only a data row would."""
    others = _without_options(cells)
    of_options, cells = KEY_ROLE * (len(others) < len(cells)), others
    for cell in cells:
        stated = parse_probability(cell)
        if stated and stated.form != "word" and could_be_probability(stated):
            return 0
    # A column of row numbers may be headed “No”, and a range's end “Low”.
    is_data = is_forecast(cells) and sum(map(bool, map(role_weight, cells))) < _FEWEST_ROLES
    return 0 if is_data else of_options + sum(map(role_weight, cells))


def _without_options(cells: Sequence[str]) -> Sequence[str]:
    """Options may be headed home, draw and away, or 1, X and 2, or 0, 1, 2 and so on."""
    sides = [cell for cell in cells if len(cell) < 12 and _SIDE.fullmatch(plain(cell))]
    if len({plain(cell)[:4] for cell in sides}) == _FEWEST_OPTIONS:
        return [cell for cell in cells if cell not in sides]
    found = [cell.strip().upper() for cell in cells if cell.strip().isdigit() or cell in ("X", "x")]
    counted = [str(number) for number in range(len(found) + 1)]
    if len(found) < _FEWEST_OPTIONS or found not in (counted[:-1], counted[1:], ["1", "X", "2"]):
        return cells
    rest = [cell for cell in cells if cell.strip().upper() not in found]
    return rest if any(map(role_weight, rest)) and not any(map(_is_resolved, rest)) else cells


def _without_form_rows(rows: list[Row]) -> list[Row]:
    """A form's outcomes or dates would otherwise pass for its header, or for its first forecast."""
    first = next((at for at, row in enumerate(rows) if len(filled(row.cells)) > 2), len(rows))
    # The first full row is mostly the header, whatever it starts with. But a header has no gap.
    if first + 1 < len(rows) and _is_row_of_outcomes(rows[first].cells):
        first -= 1
    return [row for at, row in enumerate(rows) if at <= first or not form_row(row.cells)] or rows


def _is_row_of_outcomes(cells: Sequence[str]) -> bool:
    found = form_row(cells)
    # With its label last, it may be the header "yes, no, outcome".
    if found is None or not found.is_certain or not filled(cells[found.label + 1 :]):
        return False
    return not cells[found.label + 1].strip()


def _is_resolved(cell: str) -> bool:
    return parse_outcome(cell) in ("yes", "no")


def _is_title(cells: Sequence[str]) -> bool:
    return is_comment(cells) or (len(filled(cells)) == 1 and not has_value(cells))


def _is_plainly_data(cells: Sequence[str]) -> bool:
    return (is_forecast(cells) and not header_strength(cells)) or any(
        (stated := parse_probability(cell)) and stated.form != "word" and 0 < stated.value < 1
        for cell in cells
    )


def _header_of_levels(rows: list[Row]) -> Row | None:
    """Quantiles may be headed by their bare levels, such as 0.05, which look like data."""
    for row in rows:
        levels = header_levels(row.cells)
        if has_value([cell for at, cell in enumerate(row.cells) if at not in levels]):
            break
        if levels:
            return row
    return None


def _named_header(rows: list[Row]) -> Row | None:
    """The row above the data that names the most roles; of equals, the nearest to the data."""
    data = list(islice((row for row in rows if _is_plainly_data(row.cells)), _DATA_ROWS_SEEN))
    fullest = max((len(filled(row.cells)) for row in data), default=1)
    best, best_strength = None, 0
    for row in rows:
        if row in data and (best_strength >= KEY_ROLE or is_forecast(row.cells) or row is data[-1]):
            break
        if row.problem or len(filled(row.cells)) < min(2, fullest):
            continue
        # "correct" can be a header or an outcome. It is an outcome if its column repeats it.
        cells = [
            "" if _is_resolved(cell) and _recurs(cell, index, data) else cell
            for index, cell in enumerate(row.cells)
        ]
        strength = header_strength(cells) if header_strength(row.cells) else 0
        is_repeat = best is not None and list(best.cells) == list(row.cells)
        if strength > best_strength or (strength == best_strength > 0 and not is_repeat):
            best, best_strength = row, strength
    above = [row for row in data if best and row.line < best.line]
    return best if best_strength > KEY_ROLE or (best_strength == KEY_ROLE and not above) else None


def _recurs(cell: str, index: int, rows: list[Row]) -> bool:
    return any(plain(cell) == plain(row.cells[index]) for row in rows if index < len(row.cells))


def _unnamed_header(rows: list[Row]) -> Row | None:
    """The row just above the data, if it holds only labels and is about as full as the data."""
    first = next((i for i, row in enumerate(rows) if _is_plainly_data(row.cells)), None)
    if first is None:
        first = next((i for i, row in enumerate(rows) if has_value(row.cells)), 1)
    while 1 < first < len(rows) and has_value(rows[first - 1].cells):
        first -= 1
    if not 0 < first <= len(rows):
        return None
    candidate = rows[first - 1]
    labels = filled(candidate.cells)
    below = filled(rows[first].cells) if first < len(rows) else labels
    if len(labels) < min(2, len(below)) or has_value(labels):
        return None
    has_outcome = any(parse_outcome(cell) and not role_weight(cell) for cell in labels)
    recurs = any(_recurs(c, i, rows[first:]) for i, c in enumerate(candidate.cells) if c.strip())
    return None if has_outcome or recurs else candidate


def _has_row_names(names: list[str], body: list[Row]) -> bool:
    """R writes no header over its row numbers."""
    return len(body) > 1 and all(
        len(row.cells) == len(names) + 1 and row.cells[0] == str(number)
        for number, row in enumerate(body, 1)
    )
