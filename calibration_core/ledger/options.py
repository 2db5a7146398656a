"""Every choice about reading that a person can make, once it has been checked and parsed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from calibration_core.cells.dates import Moment
from calibration_core.cells.odds import OddsFormat
from calibration_core.cells.outcomes import Outcome
from calibration_core.cells.probability import WORDS


@dataclass(frozen=True, kw_only=True)
class Options:
    """`None` and empty mean: work it out. `read_ledger` explains each option."""

    kind: str | None = None
    columns: Mapping[str, str | Sequence[str]] = field(default_factory=dict)
    scale: int | None = None
    odds: OddsFormat | None = None
    # The built-in confidence words, with the person's own added.
    words: Mapping[str, float] = field(default_factory=WORDS.copy)
    # What the person's own outcome words mean: as they said it, and where that is a yes or no.
    outcome_meanings: Mapping[str, str] = field(default_factory=dict)
    outcomes: Mapping[str, Outcome] = field(default_factory=dict)
    marks: Mapping[str, Outcome] = field(default_factory=dict)
    right_means: str | None = None
    updates: str | None = None
    closes: Moment | None = None
    date_order: str | None = None
    separator: str | None = None
    header: bool | None = None
    sheet: str | None = None
    level: float | None = None
    floor: float | None = None
    one_forecaster: bool = False
    reference: str | None = None
