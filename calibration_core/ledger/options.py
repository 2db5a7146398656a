"""Every choice about reading that a person can make. `None` and empty mean: work it out."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from calibration_core.ledger.cells.outcomes import OUTCOMES, Outcome, parse_outcome
from calibration_core.ledger.cells.probability import WORDS, parse_percentage, word_key
from calibration_core.ledger.cells.text import plain
from calibration_core.ledger.errors import LedgerError
from calibration_core.wording import listed, quoted

KINDS = ("forecasts",)
CONTEXT_ROLES = ("claim", "forecaster", "domain", "made", "due", "resolved", "question", "count")
ROLES_BY_KIND = {"forecasts": ("probability", "outcome", *CONTEXT_ROLES, "private")}
ROLES = tuple(dict.fromkeys(role for roles in ROLES_BY_KIND.values() for role in roles))
SEPARATORS = {"tab": "\t", "semicolon": ";", "pipe": "|", "comma": ",", "space": " "}
STYLES = ("bold", "italic", "strike")
MARKS = (*STYLES, "plain", "checked", "unchecked")
ALLOWED: dict[str, Collection[object]] = {
    "kind": KINDS,
    "scale": (1, 10, 100),
    "updates": ("last", "first", "all"),
    "right_means": ("happened", "called"),
    "date_order": ("dmy", "mdy"),
    "separator": SEPARATORS,
    "header": (True, False),
}


@dataclass(frozen=True, kw_only=True)
class Options:
    kind: str | None = None
    columns: Mapping[str, str | Sequence[str]] = field(default_factory=dict)
    scale: int | None = None
    words: Mapping[str, float | str] = field(default_factory=dict)
    outcomes: Mapping[str, str] = field(default_factory=dict)
    marks: Mapping[str, str] = field(default_factory=dict)
    right_means: str | None = None
    updates: str | None = None
    date_order: str | None = None
    separator: str | None = None
    header: bool | None = None
    sheet: str | None = None

    def __post_init__(self) -> None:
        for name, allowed in ALLOWED.items():
            if (value := getattr(self, name)) is not None:
                _require(value, allowed, name.replace("_", " "))
        for role in self.columns:
            _require(role, ROLES, "role of a column")
        for mark in self.marks:
            for part in mark.split("+"):
                _require(part, MARKS, "mark")
        # Each of these raises on a bad entry, which should not wait until a row needs it.
        _ = self.word_table, self.outcome_table, self.mark_table

    @cached_property
    def word_table(self) -> dict[str, float]:
        table = dict(WORDS)
        for word, stated in self.words.items():
            if (probability := parse_percentage(str(stated))) is None:
                raise LedgerError(
                    f"{quoted(word)} needs a percentage, such as 75 or 0.5%, "
                    f"not {quoted(str(stated))}."
                )
            table[word_key(word)] = probability
        return table

    @cached_property
    def outcome_table(self) -> dict[str, Outcome]:
        return {plain(text): _meaning(text, meaning) for text, meaning in self.outcomes.items()}

    @cached_property
    def mark_table(self) -> dict[str, Outcome]:
        return {
            "+".join(sorted(mark.split("+"))): _meaning(mark, meaning)
            for mark, meaning in self.marks.items()
        }


def _require(value: object, allowed: Collection[object], what: str) -> None:
    if value not in list(allowed):
        names = ", ".join(map(str, allowed))
        raise LedgerError(f"The {what} cannot be {quoted(str(value))}. It is one of: {names}.")


def _meaning(text: str, meaning: str) -> Outcome:
    outcome = parse_outcome(str(meaning)) if meaning != "" else None
    if outcome is None:
        raise LedgerError(
            f"{quoted(text)} can mean {listed(OUTCOMES, 'or')}, not {quoted(str(meaning))}."
        )
    return outcome
