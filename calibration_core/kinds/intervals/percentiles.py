"""Warns where a person's percentiles, such as “p10” and “p90”, are not what they seem."""

from collections.abc import Sequence
from itertools import groupby

from calibration_core.kinds.intervals.bounds import RangeColumns, percentile
from calibration_core.kinds.intervals.columns import IntervalColumns
from calibration_core.kinds.intervals.days import as_numbers
from calibration_core.ledger.readings import ReadingLog
from calibration_core.ledger.row_log import RowLog
from calibration_core.wording import on_lines, quoted


def are_percentiles(pairs: Sequence[RangeColumns]) -> bool:
    ends = [end for pair in pairs for end in pair[1:] if end]
    return len(ends) > 1 and all(map(percentile, ends))


def warn_of_unpaired(pairs: Sequence[RangeColumns], reading: ReadingLog) -> None:
    for _, low, high, _ in pairs:
        if low and high:
            if round(percentile(low) + percentile(high), 6) != 100:
                reading.warn(
                    f"{quoted(low.name)} and {quoted(high.name)} are unpaired levels, so their "
                    "range is not central. Its hit rate is right, but its interval scores are not."
                )
        elif end := low or high:
            reading.warn(
                f"{quoted(end.name)} is an unpaired level. It was graded as a one-sided range, "
                "so there is no weighted interval score."
            )


def warn_of_crossed(
    log: RowLog, columns: IntervalColumns, records: Sequence[int], *, has_median: bool
) -> None:
    """`records` has, for each range, the row of the table that stated it. They are in order."""
    lows, highs = as_numbers(columns.low), as_numbers(columns.high)
    medians = as_numbers(columns.estimate) if has_median and columns.estimate else None
    levels = [level or 0 for level in columns.probability]
    lines = []
    for _, own in groupby(range(len(records)), records.__getitem__):
        rows = sorted(own, key=levels.__getitem__)
        # From the narrowest range to the widest, each must hold what came before it.
        inner_low = inner_high = medians[rows[0]] if medians else None
        for row in rows:
            low, high = lows[row], highs[row]
            if low is None or high is None:
                continue
            if inner_low is None or inner_high is None:
                inner_low, inner_high = low, high
            if not low <= inner_low <= inner_high <= high:
                lines.append(log.lines[rows[0]])
                break
            inner_low, inner_high = low, high
    if lines:
        log.reading.warn(
            f"The quantiles are crossed on {on_lines(lines)}: a lower level has a higher value. "
            "Each range was graded as it stands."
        )
