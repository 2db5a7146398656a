"""Finds the columns that most kinds share: claim, forecaster, domain, dates and count."""

from collections.abc import Callable

from calibration_core.cells import headers
from calibration_core.cells.dates import parse_date
from calibration_core.cells.headers import is_only
from calibration_core.cells.outcomes import parse_outcome
from calibration_core.cells.probability import parse_probability
from calibration_core.cells.text import plain
from calibration_core.ledger.columns.roles import Roles
from calibration_core.regexes import regex
from calibration_core.tables.table import Column

_ID_LIKE = regex(r"\s*+[\w#.:/-]{1,60}\s*")
_ASKED = headers.QUESTION | {"market", "event", "claim"}


def find_named_context(roles: Roles) -> None:
    """The roles that a header settles. Finding them first keeps them from passing for forecasts."""
    roles.find("count", lambda c: plain(c.name) == "count")
    roles.find(
        "forecaster",
        lambda c: is_only(c.words, headers.FORECASTER) and not c.is_empty and not _is_numbered(c),
    )
    roles.find("domain", lambda c: is_only(c.words, headers.DOMAIN))
    roles.find(
        "question",
        lambda c: (
            c.words == {"qid"}
            or (c.words & {"id", "key", "slug"} and is_only(c.words - {"key", "slug"}, _ASKED))
        ),
    )


def find_other_context(roles: Roles) -> None:
    """The roles that are left once the forecast itself has its columns."""
    find_dates(roles)
    roles.find("question", lambda c: is_only(c.words, headers.QUESTION) and _holds_ids(c))
    texts = [c for c in roles.free if not c.has_header and _holds_text(c)]
    claim = roles.find(
        "claim",
        lambda c: is_only(c.words - {"text"}, headers.CLAIM),
        lambda c: is_only(c.words - {"text", "title"}, headers.QUESTION),
        lambda c: is_only(c.words, headers.MAYBE_CLAIM) and _holds_text(c),
        lambda c: (
            c.words & {"what", "claim", "prediction"}
            and not c.words & headers.ABOUT - {"on", "by"}
            and not c.words & {"happened", "learned", "wrong"}
            and _holds_text(c)
        ),
        lambda c: c.words == {"name"} and _holds_text(c) and not _repeats(c),
        lambda c: texts == [c] and not roles.table.has_header,
    )
    roles.find(
        "question",
        lambda c: is_only(c.words, headers.QUESTION),
        lambda c: c.words == {"id"} and len(c.uses) < len(c.cells) and _determines(c, claim),
    )
    roles.find(
        "forecaster",
        lambda c: (
            is_only(c.words, headers.MAYBE_FORECASTER)
            and "id" not in c.words
            and _holds_text(c)
            and (_repeats(c) or _share_claims(c, claim or roles.get("question")))
        ),
    )


def find_dates(roles: Roles) -> None:
    def named(names: frozenset[str]) -> Callable[[Column], bool]:
        return lambda column: bool(column.words & names) and holds_dates(column)

    due_names = headers.vocabulary("due deadline")
    roles.find(
        "due",
        lambda c: is_only(c.words - {"date"}, due_names) and (c.is_empty or holds_dates(c)),
        lambda c: (
            named(headers.DUE)(c) and (roles.table.closes_when_due or not c.words & headers.CLOSING)
        ),
        # Where even the open rows have one, a "resolution date" is when it is due.
        lambda c: "resolution" in c.words and holds_dates(c) and all(map(str.strip, c.uses)),
    )
    # Unless the ledger has a plainer due date, its "Closes" has just been taken for that.
    roles.find(
        "closes",
        lambda c: (
            is_only(c.words - {"date", "time", "at", "on"}, headers.CLOSING)
            and (holds_dates(c, numbers=c.words != {"close"}) or c.words == {"closes"})
        ),
    )
    roles.find("resolved", named(headers.RESOLVED))
    others = headers.DUE | headers.RESOLVED | {"updated", "modified", "birth"}
    dated = [c for c in roles.free if not c.has_header and holds_dates(c, numbers=False)]
    roles.find(
        "made",
        lambda c: named(headers.MADE)(c) and not c.words & others,
        lambda c: named(headers.DATE - {"year"})(c) and not c.words & others,
        lambda c: c.words == {"year"} and holds_dates(c),
        lambda c: dated == [c],
    )


def holds_dates(column: Column, *, numbers: bool = True) -> bool:
    return column.mostly(
        lambda cell: (
            (numbers or not cell.strip().replace(".", "", 1).isdigit())
            and (parse_date(cell, "dmy") or parse_date(cell, "mdy"))
        )
    )


def _holds_text(column: Column) -> bool:
    return column.mostly(
        lambda cell: (
            any(map(str.isalpha, cell[:200]))
            and (len(cell) > 20 or not (parse_outcome(cell) or parse_probability(cell)))
        )
    )


def _is_numbered(column: Column) -> bool:
    """“Player 2” heads that player's forecasts, not a column of names."""
    return any(map(str.isdigit, column.name)) and not _holds_text(column)


def _holds_ids(column: Column) -> bool:
    return column.mostly(lambda c: _ID_LIKE.fullmatch(c) and not c.strip().isalpha(), share=1)


def _repeats(column: Column) -> bool:
    return 2 * len(column.uses) <= len(column.cells)


def _share_claims(names: Column, claim: Column | None) -> bool:
    """Whether different names answer the same claim."""
    if claim is None:
        return False
    answers = {pair for pair in zip(claim.cells, names.cells, strict=True) if all(pair)}
    return len(answers) > len({text for text, _ in answers})


def _determines(ids: Column, claim: Column | None) -> bool:
    return claim is None or len(set(zip(ids.cells, claim.cells, strict=True))) == len(ids.uses)
