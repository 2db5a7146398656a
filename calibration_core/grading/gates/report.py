"""The report on a log of gate decisions. It recommends, and edits nobody's configuration."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from calibration_core.grading.gates.advice import NEXT_MODE, Advice, advise, blockers
from calibration_core.grading.gates.decisions import Decisions, Trial
from calibration_core.grading.gates.settings import Settings, read_settings
from calibration_core.grading.report import Report, Rows, as_float
from calibration_core.grading.serialise import NOT_IN_JSON
from calibration_core.grading.source import source_of
from calibration_core.grading.task import Task
from calibration_core.ledger.errors import LedgerError
from calibration_core.ledger.model import Ledger

DEFAULT_THRESHOLDS = {"architecture": 75.0, "security": 80.0, "code_review": 70.0}
HUMAN_GATE = "acceptance"
TENTATIVE_UNDER = 10
_IS_GOOD = {"good": True, "bad": False, "false_negative": True, "false_positive": False}


@dataclass(frozen=True, kw_only=True)
class Gate:
    """`outcomes` counts the decisions that have one. The rest need backfilling."""

    name: str
    n: int
    min: float
    max: float
    mean: float
    stdev: float | None
    threshold: float | None
    pass_rate: float | None
    recommendation: str
    recommended_threshold: float | None
    reason: str
    tentative: bool
    outcomes: int
    correct: int | None
    false_positives: int | None
    false_negatives: int | None
    accuracy: float | None
    mode: str
    next_mode: str | None
    ready: bool
    blockers: tuple[str, ...]
    scores: tuple[Decisions, ...] = field(repr=False, metadata=NOT_IN_JSON)


@dataclass(frozen=True, kw_only=True)
class GateReport(Report):
    settings: Settings
    gates: tuple[Gate, ...]

    def options(self) -> dict[str, Any]:
        given = {"thresholds": self.settings.thresholds, "modes": self.settings.modes}
        return super().options() | {key: value for key, value in given.items() if value}


def grade(task: Task) -> GateReport:
    ledger, settings = task.ledger, read_settings(task.settings)
    by_gate = defaultdict(list)
    for row in _oldest_first(ledger):
        by_gate[ledger.columns["gate"][row]].append(row)
    if not by_gate:
        rejected = ledger.rows("rejected")
        why = (
            f" On line {ledger.lines[rejected[0]]}, {ledger.reasons[rejected[0]]}."
            if rejected
            else ""
        )
        raise LedgerError(f"The history has no decision to grade.{why}")
    return GateReport(
        kind="gates",
        rows=Rows.of(ledger),
        source=source_of(ledger, None),
        settings=settings,
        gates=tuple(_gate(name, ledger, by_gate[name], settings) for name in sorted(by_gate)),
    )


def _oldest_first(ledger: Ledger) -> list[int]:
    """By date, then by sprint, and failing those in the order in which the log was written."""
    made, sprints, counts = (
        ledger.column("made"),
        ledger.column("sprint"),
        ledger.column("count", 1),
    )
    rows = [row for row in ledger.rows("scored") if counts[row]]
    if all(str(sprints[row]).isdecimal() and len(sprints[row]) < 10 for row in rows):
        rows.sort(key=lambda row: int(sprints[row]))
    if all(made[row] for row in rows):
        rows.sort(key=made.__getitem__)
    return rows


def _gate(name: str, ledger: Ledger, rows: list[int], settings: Settings) -> Gate:
    def latest(role: str, default: Any) -> Any:
        values = (ledger.columns[role][row] for row in reversed(rows) if role in ledger.columns)
        return next((value for value in values if value is not None), default)

    threshold = settings.thresholds.get(name, latest("threshold", DEFAULT_THRESHOLDS.get(name)))
    mode = settings.modes.get(name, latest("mode", "shadow"))
    scores = _by_score(ledger, rows, threshold)
    n, now = (
        sum(entry.n for entry in scores),
        None if threshold is None else Trial.at(threshold, scores),
    )
    if name == HUMAN_GATE:
        advice = Advice(
            "visibility_only",
            None,
            "Acceptance always goes to a person. Its scores are only for show.",
        )
        unmet = ["Acceptance always goes to a person, so it is never promoted."]
    elif now is None:
        advice = Advice(
            "needs_threshold",
            None,
            f"It has no threshold. Give one, as with --threshold {name}=75.",
        )
        unmet = ["It has no threshold."]
    else:
        advice, unmet = advise(threshold, scores), blockers(mode, now)
    exact = [(Fraction(repr(entry.score)), entry.n) for entry in scores]
    mean = sum((score * count for score, count in exact), Fraction()) / n
    squares = sum(((score - mean) ** 2 * count for score, count in exact), Fraction())
    return Gate(
        name=name,
        n=n,
        min=scores[0].score,
        max=scores[-1].score,
        mean=float(mean),
        stdev=math.sqrt(squares / (n - 1)) if n > 1 else None,
        threshold=threshold,
        pass_rate=float(now.pass_rate) if now else None,
        recommendation=advice.recommendation,
        recommended_threshold=advice.threshold,
        reason=advice.reason,
        tentative=n < TENTATIVE_UNDER and advice.recommendation in ("raise", "lower", "no_change"),
        outcomes=sum(entry.good + entry.bad for entry in scores),
        correct=now.correct if now else None,
        false_positives=now.false_positives if now else None,
        false_negatives=now.false_negatives if now else None,
        accuracy=as_float(now.accuracy) if now else None,
        mode=mode,
        next_mode=None if name == HUMAN_GATE else NEXT_MODE.get(mode),
        ready=not unmet,
        blockers=tuple(unmet),
        scores=scores,
    )


def _by_score(ledger: Ledger, rows: list[int], threshold: float | None) -> tuple[Decisions, ...]:
    outcomes, own, counts = (ledger.columns.get(role) for role in ("outcome", "threshold", "count"))
    tallies: dict[float, Counter[bool | None]] = defaultdict(Counter)
    for row in rows:
        score, outcome = ledger.columns["score"][row], outcomes[row] if outcomes else None
        is_good = _IS_GOOD.get(outcome or "")
        judged_at = own[row] if own and own[row] is not None else threshold
        # "Correct" was judged at the time: good if it passed then, and bad if it failed.
        if outcome == "correct" and judged_at is not None:
            is_good = score >= judged_at
        tallies[score][is_good] += counts[row] if counts else 1
    return tuple(
        Decisions(score, t.total(), t[True], t[False]) for score, t in sorted(tallies.items())
    )
