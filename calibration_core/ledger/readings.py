"""The record of how a ledger was read: kept while reading, and frozen with the ledger."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from calibration_core.cells.privacy import without_emails
from calibration_core.cells.text import plain
from calibration_core.errors import Choice
from calibration_core.tables.notes import Note, warning
from calibration_core.wording import quoted

# The normalised ledger heads its reference with this, and then the column's own name.
REFERENCE_PREFIX = "reference: "


@dataclass(frozen=True)
class Conversion:
    """A word or a mark, what it was read as, and in how many rows."""

    text: str
    meaning: float | str
    rows: int


@dataclass(frozen=True)
class Reading:
    """Every interpretation that a finished ledger rests on. A date order is `None` while open."""

    format: str
    separator: str | None
    header: bool | None
    sheet: str | None
    columns: Mapping[str, Sequence[str]]
    scale: int | None
    date_orders: Mapping[str, str | None]
    right_means: str | None
    updates: str | None
    words: Sequence[Conversion]
    outcomes: Sequence[Conversion]
    marks: Sequence[Conversion]
    notes: Sequence[Note]
    # What to call a reference that takes several columns.
    reference_label: str = field(metadata={"in_json": False})
    # Whether each outcome says that the forecaster's own answer was correct, as a model's does.
    judges_answers: bool = field(metadata={"in_json": False})
    # A normalised ledger's lines are not its original's, and its reader may not be its author.
    is_copy: bool = field(metadata={"in_json": False})

    @property
    def awaits_date_order(self) -> bool:
        return None in self.date_orders.values()

    @property
    def reference_name(self) -> str:
        """What to call the ledger's reference column, if it has one."""
        header = without_emails(
            self.reference_label or next(iter(self.columns.get("reference", ())), ""), ""
        )
        return " ".join(header.removeprefix(REFERENCE_PREFIX).split()) or "reference"


@dataclass
class ReadingLog:
    """Every interpretation made so far. It outlives a question, so that a page can show both."""

    kind: str | None = None
    format: str = ""
    separator: str | None = None
    header: bool | None = None
    sheet: str | None = None
    sheets: list[str] = field(default_factory=list)
    columns: dict[str, list[str]] = field(default_factory=dict)
    scale: int | None = None
    date_orders: dict[str, str | None] = field(default_factory=dict)
    right_means: str | None = None
    updates: str | None = None
    words: list[Conversion] = field(default_factory=list)
    outcomes: list[Conversion] = field(default_factory=list)
    marks: list[Conversion] = field(default_factory=list)
    unknown_words: list[str] = field(default_factory=list)
    unknown_outcomes: list[str] = field(default_factory=list)
    # By role, the texts that could not be read.
    unreadable: dict[str, set[str]] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)
    reference_label: str = ""
    judges_answers: bool = False
    is_copy: bool = False

    def note(self, text: str) -> None:
        self.notes.append(Note(text))

    def warn(
        self, cause: str, remedy: str = "", choices: Sequence[Choice] = (), *, recurs: bool = False
    ) -> None:
        self.notes.append(replace(warning(cause, remedy, choices), recurs=recurs))

    def include(self, other: "ReadingLog") -> None:
        """Add what was found in another file of the same ledger."""
        self.notes += other.notes
        self.words += other.words
        self.outcomes += other.outcomes
        self.marks += other.marks
        self.unknown_words += other.unknown_words
        self.unknown_outcomes += other.unknown_outcomes
        self.updates = self.updates or other.updates
        self.right_means = self.right_means or other.right_means
        self.judges_answers = self.judges_answers and other.judges_answers
        if theirs := other.columns.get("reference"):
            ours = self.columns.setdefault("reference", theirs)
            if plain(ours[0]) != plain(theirs[0]):
                self.warn(f"{quoted(ours[0])} and {quoted(theirs[0])} were read as one reference.")

    def frozen(self) -> Reading:
        return Reading(
            format=self.format,
            separator=self.separator,
            header=self.header,
            sheet=self.sheet,
            columns=dict(sorted(self.columns.items())),
            scale=self.scale,
            date_orders=dict(self.date_orders),
            right_means=self.right_means,
            updates=self.updates,
            words=tuple(self.words),
            outcomes=tuple(self.outcomes),
            marks=tuple(self.marks),
            notes=tuple(self.notes),
            reference_label=self.reference_label,
            judges_answers=self.judges_answers,
            is_copy=self.is_copy,
        )
