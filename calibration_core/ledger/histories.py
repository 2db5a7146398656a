"""Which versions of an updated forecast stand in for which."""

from collections import defaultdict
from collections.abc import Hashable, Sequence


def replaced_versions(
    histories: Sequence[Hashable], times: Sequence[float | None], rule: str
) -> dict[int, int]:
    """Each replaced row, with a row that counts in its place. Equal times replace nothing.

    Unless `rule` is "first", the last counts. A row with no history or no time is never replaced.

    >>> replaced_versions(["a", "a", None, "a"], [1, 2, 3, 2], "last")
    {0: 1}
    """
    versions: dict[Hashable, dict[int, float]] = defaultdict(dict)
    for row, (history, time) in enumerate(zip(histories, times, strict=True)):
        if history is not None and time is not None:
            versions[history][row] = time
    choose = min if rule == "first" else max
    replaced: dict[int, int] = {}
    for time_of in versions.values():
        kept = choose(time_of, key=time_of.__getitem__)
        replaced |= {row: kept for row, time in time_of.items() if time != time_of[kept]}
    return replaced
