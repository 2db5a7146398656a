"""What this layer knows of a kind of ledger."""

from typing import NamedTuple

DATE_ROLES = ("made", "due", "resolved", "closes")
# What a forecast is about, who made it and when. Most kinds have these.
ABOUT_ROLES = ("claim", "forecaster", "domain", "made", "due", "resolved")


class Schema(NamedTuple):
    """A kind's name, and its roles in the order of the normalised ledger's columns.

    A role in `repeatable` may be given to several columns of a table.
    """

    name: str
    roles: tuple[str, ...]
    repeatable: tuple[str, ...] = ()
