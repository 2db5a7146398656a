"""The rows that an organiser adds to a form's responses: outcomes, closing dates and so on."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from calibration_core.cells.headers import role_weight
from calibration_core.cells.outcomes import parse_outcome
from calibration_core.cells.text import LONGEST_VALUE, plain
from calibration_core.regexes import regex

_OUTCOMES = regex(
    r"(?:correct |final )?(?:outcomes?|results?|resolutions?|resolved|answers?(?: key)?|actual"
    r"|truth|(?:what )?happened)[:?]?"
)
_WHEN = r"(?: (?:dates?|times?|on|at))? ?[:?]?"
_CLOSES = regex(rf"(?:date )?(?:close[sd]?|closing|deadlines?|due|cut-? ?off){_WHEN}")
_RESOLVED = regex(rf"(?:date )?(?:resolved|resolution|settled|decided){_WHEN}")


class FormRow(NamedTuple):
    """`label` is the position of the cell that names it. One that `is_certain` shows a form."""

    role: Literal["outcome", "closes", "resolved"]
    label: int
    is_certain: bool = False


def form_row(cells: Sequence[str]) -> FormRow | None:
    """
    >>> form_row(["Resolved", "", "yes", "no"]).role, form_row(["Resolved", "3 May 2026"]).role
    ('outcome', 'resolved')
    """
    at = next((at for at, cell in enumerate(cells) if cell.strip()), None)
    if at is None:
        return None
    label = plain(cells[at][:LONGEST_VALUE])
    may_be_outcomes = _OUTCOMES.fullmatch(label)
    if not (may_be_outcomes or _CLOSES.fullmatch(label) or _RESOLVED.fullmatch(label)):
        return None
    rest = [cell for cell in cells[at + 1 :] if cell.strip()]
    known = sum(parse_outcome(cell) is not None for cell in rest)
    if may_be_outcomes and known >= max(2, (len(rest) + 1) / 2):
        return FormRow("outcome", at, is_certain=True)
    dated = sum(any(map(str.isdigit, cell)) and not parse_outcome(cell) for cell in rest)
    # A closing date in words cannot be read, but has to be known for what it is.
    is_plainly_closing = label.startswith("closes") and not "".join(cells[at + 1 : at + 2]).strip()
    if (dated and not any(map(role_weight, rest))) or not rest or is_plainly_closing:
        if _CLOSES.fullmatch(label):
            return FormRow("closes", at)
        if _RESOLVED.fullmatch(label) and 2 * dated >= len(rest):
            return FormRow("resolved", at)
    # A header may start with "Outcome" too, and then goes on to name other roles.
    if (
        may_be_outcomes
        and not any(role_weight(cell) for cell in rest)
        and (known or "" in cells or not rest)
    ):
        return FormRow("outcome", at)
    return None
