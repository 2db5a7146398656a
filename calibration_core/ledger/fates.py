"""What can become of a row."""

from collections.abc import Sequence
from itertools import repeat
from operator import eq
from typing import Literal

from calibration_core.sequences import rows_holding, rows_where

Fate = Literal["scored", "pending", "unscorable", "rejected", "superseded"]
FATES: tuple[Fate, ...] = ("scored", "pending", "unscorable", "rejected", "superseded")
# These rows are scored, or may yet be. The others never will be, and each has a reason.
LIVE: tuple[Fate, ...] = ("scored", "pending")
# A row that is unscorable for this reason is scored once it gets an outcome.
NO_DUE_DATE = "it has no outcome, and no due date by which it would"
# In a shared ledger, this marks a pending row whose probability is held back.
SEALED = "sealed until its question closes"
TOO_LATE = "it was made after its question closed"


def rows_with(fate: Fate, fates: Sequence[Fate]) -> list[int]:
    if fate != "scored":
        return rows_holding({fate}, fates)
    return rows_where(map(eq, fates, repeat(fate)))
