"""Checks on the outcomes once they are read: a score must not come from a biased remainder."""

import math
from collections import Counter

from calibration_core.cells.aggregates import is_mean_or_sum
from calibration_core.cells.outcomes import SYMBOLS
from calibration_core.cells.text import LONGEST_VALUE, is_plain_number, plain
from calibration_core.errors import Choice, LedgerError
from calibration_core.kinds.forecasts.columns import ForecastColumns
from calibration_core.ledger.columns.outcomes import MEANINGS
from calibration_core.ledger.fates import rows_with
from calibration_core.ledger.row_log import RowLog
from calibration_core.ledger.typed_columns import Context
from calibration_core.sequences import rows_where
from calibration_core.tables.table import Column, is_missing
from calibration_core.wording import counted, listed, quoted

_FEWEST_AMOUNTS = 10
_FEWEST_AVERAGED, _MOST_AVERAGED = 3, 2000
# How many times likelier the other meaning of a tick has to make the outcomes, as a logarithm.
_TELLING = math.log(50)


def ask_about_unknown_side(log: RowLog, columns: ForecastColumns, context: Context) -> None:
    """Unknown words may be all of the misses, or all of the hits."""
    unknown = log.reading.unreadable.get("outcome")
    if not unknown or len(_sides(log, columns)) == 2:
        return
    cells, private = log.cells["outcome"], context.private
    words = Counter(
        plain(cells[row])
        for row in rows_where(map(unknown.__contains__, cells))
        if columns.probability[row] is not None
        and len(cells[row]) <= LONGEST_VALUE
        and not (private and private[row])
    )
    # One odd word beside one outcome is no sign of a side.
    if not words or (words.total() == 1 and log.fates.count("scored") == 1):
        return
    first, *others = sorted(words, key=lambda word: (-words[word], word))
    raise LedgerError(
        f"{quoted(first)} is the outcome of {counted(words[first], 'forecast')}. Leaving out what "
        "is not understood would leave no hits or no misses. What does it mean?",
        f"Give --outcome TEXT=MEANING for {listed(map(quoted, [first, *others]))}, where MEANING "
        "is yes, no, pending or void.",
        [Choice(label, {"outcomes": {first: meaning}}) for meaning, label in MEANINGS.items()],
    )


def refuse_amounts(log: RowLog, column: Column) -> None:
    """Of millimetres of rain, only the 0s and 1s would be scored."""
    unknown = log.reading.unreadable.get("outcome", ())
    rows = (
        rows_where(cell in unknown and is_plain_number(cell) for cell in column.cells)
        if unknown
        else []
    )
    stated = [row for row in rows if not is_missing(log.cells["probability"][row])]
    if len(stated) > max(_FEWEST_AMOUNTS, len(column.cells) / 4):
        raise LedgerError(
            f"{quoted(column.name)} holds amounts, and not yes or no. Add a column that says "
            "whether each claim came true.",
            "If there is one, choose it with --column outcome=HEADER.",
        )


def warn_of_blank_side(log: RowLog, columns: ForecastColumns, *, is_a_list: bool) -> None:
    """Some people mark only their hits, or only their misses."""
    if "pending" not in log.fates or log.fates.count("scored") < (1 if is_a_list else 2):
        return
    sides, cells = _sides(log, columns), log.cells["outcome"]
    blanks = [row for row in rows_with("pending", log.fates) if not cells[row].strip()]
    if len(sides) == 2 or not blanks:
        return
    found, other = ("yes", "no") if True in sides else ("no", "yes")
    option, key, flag = (
        ("marks", "plain", "--mark plain") if is_a_list else ("outcomes", "", "--outcome ")
    )
    log.reading.warn(
        f"Every outcome is a {found}, and the {counted(len(blanks), 'forecast')} with none "
        "stayed pending.",
        f"If no outcome means {other}, give {flag}={other}.",
        [Choice(f"No outcome means {other}", {option: {key: other}})],
    )


def warn_of_ticks_for_calls(log: RowLog, columns: ForecastColumns, *, is_a_list: bool) -> None:
    """A tick beside 10% may say "I was right to doubt it". Then unlikely things seem to abound."""
    cells = log.cells["outcome"]
    if not is_a_list and not any(cell.strip()[:1] in SYMBOLS for cell in cells[:200]):
        return
    rows = zip(columns.probability, columns.outcome, strict=True)
    doubted = [
        (max(p, 0.05), happened)
        for p, happened in rows
        if p is not None and p < 0.5 and happened is not None
    ]
    evidence = math.fsum(math.log((1 - p) / p) * (1 if happened else -1) for p, happened in doubted)
    if round(evidence, 6) > round(_TELLING, 6):
        log.reading.warn(
            "Below 50%, a yes or a tick was read as: the claim came true. So many did that it may "
            "mean that you leaned the right way.",
            "Switch with --right-means called.",
            [Choice("It means I leaned the right way", {"right_means": "called"})],
        )


def warn_of_a_last_mean(log: RowLog) -> None:
    """A row of totals may have a label that nobody could know for one."""
    cells = log.cells["probability"]
    if not _FEWEST_AVERAGED < len(cells) < _MOST_AVERAGED or log.fates[-1] != "scored":
        return
    is_round = cells[-1].strip(" %")[-1:] in "05" or len(cells[-1].strip(" %0.,")) < 2
    if not is_round and cells[-1] not in cells[:-1] and is_mean_or_sum(cells[-1], cells[:-1]):
        log.reading.warn(
            f"Line {log.lines[-1]} has the mean of the probabilities above it, but was scored. If "
            "it is no forecast, label it “Average”."
        )


def _sides(log: RowLog, columns: ForecastColumns) -> set[bool | None]:
    found: set[bool | None] = set()
    for fate, outcome in zip(log.fates, columns.outcome, strict=True):
        if fate == "scored":
            found.add(outcome)
            if len(found) == 2:
                break
    return found
