"""The kinds of ledger, a folder each. This is the only place that chooses between them."""

from collections.abc import Iterable
from typing import Any

from calibration_core.kinds import choices, forecasts, gates, hypotheses, intervals
from calibration_core.kinds.base import Kind, Likeness
from calibration_core.ledger.options import Options
from calibration_core.tables.table import Table

# A ledger and its report carry their kind's name, which pairs them with the right `Kind` again.
AnyKind = Kind[Any, Any]

# The registry, in the order of the menus. A table that shows no other kind's signs is of the first.
KINDS: tuple[AnyKind, ...] = (
    forecasts.Forecasts(),
    choices.Choices(),
    intervals.Intervals(),
    hypotheses.Hypotheses(),
    gates.Gates(),
)

DEFAULT = KINDS[0]
NAMES = tuple(kind.name for kind in KINDS)
ROLES = tuple(dict.fromkeys(role for kind in KINDS for role in kind.schema.roles))
OUTCOME_WORDS = frozenset(word for kind in KINDS for word in kind.outcome_words)
SETTINGS = tuple(dict.fromkeys(setting for kind in KINDS for setting in kind.settings))
_OTHERS = sorted(KINDS[1:], key=lambda kind: -kind.precedence)


def named(name: str) -> AnyKind:
    return KINDS[NAMES.index(name)]


def choose(table: Table, options: Options) -> AnyKind:
    """The kind that the person chose, or else the one that their columns or the table point to."""
    if options.kind:
        return named(options.kind)
    for kind in _OTHERS:
        if any(options.columns.get(role) for role in kind.telling_roles):
            return kind
    return choose_by_signs(table, (kind for kind in _OTHERS if kind.allows(options)))


def choose_by_signs(table: Table, among: Iterable[AnyKind] = _OTHERS) -> AnyKind:
    return next((kind for kind in among if kind.detect(table)), DEFAULT)


def likeness(table: Table) -> Likeness:
    """How much a table looks like a ledger of any kind."""
    for kind in _OTHERS:
        if found := kind.detect(table):
            return found
    return DEFAULT.detect(table)
