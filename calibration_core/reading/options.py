"""Checks the choices that a person made about reading, and parses them into `Options`."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date

from calibration_core import kinds
from calibration_core.cells.dates import Moment, parse_date
from calibration_core.cells.odds import ODDS_FORMATS
from calibration_core.cells.outcomes import OUTCOMES, Outcome, parse_outcome
from calibration_core.cells.probability import WORDS, parse_percentage, word_key
from calibration_core.cells.quantities import parse_amount
from calibration_core.cells.text import plain
from calibration_core.errors import LedgerError
from calibration_core.ledger.columns.marks import MARKS
from calibration_core.ledger.options import Options
from calibration_core.regexes import regex
from calibration_core.tables.delimited import SEPARATORS
from calibration_core.wording import listed, quoted

ALLOWED: Mapping[str, Collection[object]] = {
    "kind": kinds.NAMES,
    "scale": (1, 10, 100),
    "updates": ("last", "first", "all", "average"),
    "right_means": ("happened", "called"),
    "date_order": ("dmy", "mdy"),
    "separator": SEPARATORS,
    "header": (True, False),
    "one_forecaster": (True, False),
    "odds": ODDS_FORMATS,
}
_ISO_DAY = regex(r"\d{4}-\d\d?-\d")
# The keywords of `read_ledger`.
READ_OPTIONS = (
    *ALLOWED,
    "columns",
    "words",
    "outcomes",
    "marks",
    "sheet",
    "level",
    "floor",
    "reference",
    "closes",
)


def checked_options(
    *,
    kind: str | None = None,
    columns: Mapping[str, str | Sequence[str]] | None = None,
    scale: int | None = None,
    words: Mapping[str, float | str] | None = None,
    outcomes: Mapping[str, str] | None = None,
    marks: Mapping[str, str] | None = None,
    right_means: str | None = None,
    updates: str | None = None,
    date_order: str | None = None,
    separator: str | None = None,
    header: bool | None = None,
    sheet: str | None = None,
    level: float | str | None = None,
    floor: float | str | None = None,
    one_forecaster: bool | None = None,
    reference: str | None = None,
    odds: str | None = None,
    closes: date | str | None = None,
) -> Options:
    """A bad option is refused now, and does not wait until a row needs it."""
    chosen = (
        kind,
        scale,
        updates,
        right_means,
        date_order,
        separator,
        header,
        one_forecaster,
        odds,
    )
    for (name, allowed), value in zip(ALLOWED.items(), chosen, strict=True):
        if value is not None:
            _require(value, allowed, name.replace("_", " "))
    for role in columns or {}:
        _require(role, kinds.ROLES, "role of a column")
    for mark in marks or {}:
        for part in mark.split("+"):
            _require(part, MARKS, "mark")
    meanings = {plain(text): meaning for text, meaning in (outcomes or {}).items()}
    return Options(
        kind=kind,
        columns=columns or {},
        scale=scale,
        odds=next((each for each in ODDS_FORMATS if each == odds), None),
        words=_word_table(words or {}),
        outcome_meanings=meanings,
        outcomes=_yes_or_no_table(meanings),
        marks=_mark_table(marks or {}),
        right_means=right_means,
        updates=updates,
        closes=None if closes is None else _closing(str(closes)),
        date_order=date_order,
        separator=separator,
        header=header,
        sheet=sheet,
        level=None if level is None else _level(str(level)),
        floor=None if floor is None else _floor(str(floor)),
        one_forecaster=bool(one_forecaster),
        reference=reference or None,
    )


def _require(value: object, allowed: Collection[object], what: str) -> None:
    if value not in list(allowed):
        names = ", ".join(map(str, allowed))
        raise LedgerError(f"The {what} cannot be {quoted(str(value))}. It is one of: {names}.")


def _word_table(words: Mapping[str, float | str]) -> dict[str, float]:
    table = dict(WORDS)
    for word, stated in words.items():
        probability = parse_percentage(str(stated))
        if probability is None:
            raise LedgerError(
                f"{quoted(word)} needs a percentage, such as 75 or 0.5%, not {quoted(str(stated))}."
            )
        table[word_key(word)] = probability
    return table


def _yes_or_no_table(meanings: Mapping[str, str]) -> dict[str, Outcome]:
    """Any other meaning, such as "inside" or an option's name, is left for its kind to read."""
    found = {text: meaning and parse_outcome(str(meaning)) for text, meaning in meanings.items()}
    return {text: outcome for text, outcome in found.items() if outcome}


def refuse_unknown_meanings(options: Options) -> None:
    """For a kind whose outcomes are a few fixed words."""
    for text, meaning in options.outcome_meanings.items():
        if plain(str(meaning)) not in kinds.OUTCOME_WORDS:
            _outcome(text, meaning)


def _mark_table(marks: Mapping[str, str]) -> dict[str, Outcome]:
    return {
        "+".join(sorted(mark.split("+"))): _outcome(mark, meaning)
        for mark, meaning in marks.items()
    }


def _outcome(text: str, meaning: str) -> Outcome:
    outcome = parse_outcome(str(meaning)) if meaning != "" else None
    if outcome is None:
        raise LedgerError(
            f"{quoted(text)} can mean {listed(OUTCOMES, 'or')}, not {quoted(str(meaning))}."
        )
    return outcome


def _level(text: str) -> float:
    level = parse_percentage(text)
    if level is None or level in (0, 1):
        raise LedgerError(f"The level must be between 0% and 100%, such as 90, not {quoted(text)}.")
    return level


def _floor(text: str) -> float:
    amount = parse_amount(text)
    if amount is None:
        raise LedgerError(f"The floor must be a number, such as 0, not {quoted(text)}.")
    return amount.value


def _closing(text: str) -> Moment:
    moment = parse_date(text, "dmy") if _ISO_DAY.match(text.strip()) else None
    if moment is None:
        raise LedgerError(
            f"The closing date must be written as YYYY-MM-DD, with or without a time after it, "
            f"not {quoted(text)}."
        )
    return moment
