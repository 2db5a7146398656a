"""A column for each option. Each family of such columns is one forecaster's."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial

from calibration_core.cells.bare_numbers import other_texts
from calibration_core.cells.outcomes import parse_outcome
from calibration_core.cells.text import plain
from calibration_core.errors import LedgerError
from calibration_core.kinds.choices import winners
from calibration_core.kinds.choices.families import Family, family_of, find_families
from calibration_core.kinds.choices.naming import key_of
from calibration_core.kinds.choices.results import Results, winner_of_flags
from calibration_core.kinds.choices.sheet import Forecast, Sheet
from calibration_core.kinds.choices.spreads import (
    Spread,
    UnreadableError,
    chances_in,
    chances_of_odds,
)
from calibration_core.ledger.columns.roles import Roles, column_question, column_switch
from calibration_core.ledger.options import Options
from calibration_core.sequences import Lazy
from calibration_core.tables import limits
from calibration_core.tables.table import Column, is_missing
from calibration_core.wording import listed, quoted

# The highest and the mean price among bookmakers, as football results files head them.
_AGGREGATES = ("max", "maxc", "avg", "avgc", "bbmx", "bbav")
# Three options have 5,151 spreads in whole percents.
_SPREADS_KEPT = 8192


def families_in(columns: Sequence[Column], options: Options) -> list[Family]:
    def has_winner(family: Family) -> bool:
        others = [column for column in columns if column not in family.columns.values()]
        named = Results(family._replace(adds_up=False), others).named
        # A club's "P1", "P2" and "P3" are no options, though its outcomes have a 1 among them.
        return any(not column.mostly(parse_outcome, 1) for column in named)

    found = find_families(columns, options.odds, has_winner)
    if not found:
        return []
    # A sheet may have other markets too, such as the score at half time.
    return [family for family in found if family.columns.keys() == found[0].columns.keys()]


class Wide:
    """Making one gives the options' columns and the winner's their roles."""

    def __init__(self, roles: Roles, options: Options, families: list[Family]) -> None:
        self._roles, self._options = roles, options
        self._reference = self._take_reference(families)
        self._families = self._without_aggregates([f for f in families if f is not self._reference])
        roles.assign("probability", [c for f in self._families for c in f.columns.values()])
        stated = {column for family in families for column in family.columns.values()}
        others = [c for c in (*roles.all("outcome"), *roles.free) if c not in stated]
        self._results = Results(self._families[0], others)
        self._positions: Mapping[str, str] = {}
        self._guesses: dict[str, str] = {}
        self._find_outcome()

    @classmethod
    def found_in(cls, roles: Roles, options: Options) -> "Wide | None":
        chosen, reference = roles.all("probability"), roles.all("reference")
        if len(chosen) == 1:
            return None
        families = families_in(chosen or roles.free, options)
        if chosen and sum(len(family.columns) for family in families) < len(chosen):
            families = [family_of(chosen)._replace(odds=options.odds)]
        if families and reference:
            families += families_in(reference, options)
        return cls(roles, options, families) if families else None

    def read(self) -> Sheet:
        table, families = self._roles.table, self._families
        if len(families) > 1 and self._roles.get("forecaster"):
            raise LedgerError(
                "With a forecaster column, only one set of columns can hold the chances.",
                "Name them by repeating --column probability=HEADER.",
            )
        readers = [_reader(family, self._options) for family in families]
        reference = _reader(self._reference, self._options) if self._reference else None
        entries: list[Forecast] = []
        whose: list[Family] = []
        void = {}
        for row in range(len(table.lines)):
            winner = self._winner(row)
            given = [at for at, family in enumerate(families) if _is_filled(family, row)]
            if not given and families[0].odds:
                void[len(entries)] = "it has no odds"
            for at in given or [0]:
                entry = readers[at](row, winner)
                if reference:
                    entry = entry._replace(reference=reference(row, winner).spread)
                entries.append(entry)
                whose.append(families[at])
            limits.check_shape(len(entries))
        self._say_how()
        typed = Lazy(len(entries), lambda at: _as_typed(whose[at], entries[at].row))
        made = self._made_columns(entries, whose)
        return Sheet(entries, typed, made, void, len(self._roles.all("outcome")) < 2)

    def _take_reference(self, families: list[Family]) -> Family | None:
        """Odds beside a person's own probabilities are the reference, unless another is named."""
        roles, wanted = self._roles, plain(self._options.reference or "")
        if roles.is_settled("reference"):
            chosen = roles.all("reference")
            found = [family for family in families if set(chosen) >= {*family.columns.values()}]
            if chosen and not found:
                raise LedgerError("The reference needs a column for each of the same options.")
        else:
            own = [family for family in families if not family.odds]
            is_apart = len(families) == 2 or wanted in _AGGREGATES
            found = [f for f in families if is_apart and wanted and plain(f.name) == wanted]
            found = found or [family for family in families if own and family.odds]
            found.sort(key=lambda family: plain(family.name) != wanted)
        if not found or len(families) == 1:
            return None
        roles.assign("reference", list(found[0].columns.values()))
        roles.reading.reference_label = found[0].name or "the odds"
        return found[0]

    def _without_aggregates(self, families: list[Family]) -> list[Family]:
        own = [family for family in families if not family.odds]
        books = [family for family in families if plain(family.name) not in _AGGREGATES]
        kept = own or books or [min(families, key=lambda family: plain(family.name))]
        if dropped := [family.name for family in families if family not in kept]:
            self._roles.reading.note(
                f"The odds under {listed(map(quoted, dropped))} were not graded. "
                "--reference NAME makes any of them the one to beat."
            )
        return kept

    def _find_outcome(self) -> None:
        roles, results = self._roles, self._results
        if not roles.is_settled("outcome"):
            roles.assign("outcome", self._likeliest_outcome())
        column = roles.get("outcome")
        if len(roles.all("outcome")) > 1 and not results.flags:
            raise LedgerError("Several outcome columns need one for each option, named for it.")
        if column and len(roles.all("outcome")) == 1:
            self._find_positions(column)

    def _find_positions(self, column: Column) -> None:
        """A match's 1 and 2 are home and away, unless a 0 or a 3 shows that they are codes."""
        results, family = self._results, self._results.family
        unexplained = (c for c in column.uses if winners.meant_by(c, self._options) == c)
        is_coded = family.is_a_match and not {"0", "3"}.isdisjoint(map(key_of, unexplained))
        if not is_coded and (column is not results.numbered or column in results.named):
            return
        order = list(self._roles.table.columns)
        names = sorted(family.columns, key=lambda name: order.index(family.columns[name]))
        self._positions, is_clear = winners.by_position(column, names)
        read = listed(f"{number} as {quoted(name)}" for number, name in self._positions.items())
        text = f"{quoted(column.name)} was read in the order of the columns: {read}."
        if is_clear and not is_coded:
            self._roles.reading.note(text)
        else:
            self._roles.reading.warn(
                text, "If that is wrong, say which is which: --outcome 1=NAME."
            )

    def _likeliest_outcome(self) -> list[Column]:
        results, named = self._results, self._results.named
        if len({tuple(map(results.option_in, c.cells, range(len(c.cells)))) for c in named}) > 1:
            names = listed((quoted(column.name) for column in named), "or")
            cause = f"The winner could be in {names}, and they disagree. Which is it?"
            raise column_question(cause, "outcome", named)
        if named and winners.names_a_winner(named[0]):
            return named[:1]
        if results.flags:
            return list(results.flags.values())
        if results.numbered:
            return [results.numbered]
        waiting = winners.waiting_column(self._roles.free)
        if named and not waiting and not results.goals:
            self._roles.reading.warn(
                f"{quoted(named[0].name)} was taken as the winner from its cells alone.",
                *column_switch("outcome", []),
            )
            return named[:1]
        return [waiting] if waiting else []

    def _winner(self, row: int) -> str:
        columns, results = self._roles.all("outcome"), self._results
        if len(columns) > 1:
            return winner_of_flags({name: c.cells[row] for name, c in results.flags.items()})
        typed = columns[0].cells[row] if columns else ""
        if results.goals and not typed.strip():
            return winners.side_that_won(*(column.cells[row] for column in results.goals)) or ""
        cell = winners.meant_by(typed, self._options)
        placed = self._positions.get(key_of(cell)) if cell == typed else None
        if found := placed or results.option_in(cell, row):
            return found
        if guess := results.loosely(cell, row):
            self._guesses[cell.strip()] = guess
        return guess or cell

    def _made_columns(
        self, entries: list[Forecast], whose: list[Family]
    ) -> dict[str, Sequence[str]]:
        made: dict[str, Sequence[str]] = {}
        if len(self._families) > 1:
            made["forecaster"] = [family.name or "You" for family in whose]
            made["question"] = [str(entry.row) for entry in entries]
        teams, claim = self._results.names, self._roles.get("claim")
        if {"home", "away"} <= teams.keys():
            home, away = teams["home"].cells, teams["away"].cells
            typed = claim.cells if claim else [""] * len(home)
            made["claim"] = [
                typed[row] or (home[row] and f"{home[row]} v {away[row]}") for row, *_ in entries
            ]
        return made

    def _say_how(self) -> None:
        reading, first = self._roles.reading, self._families[0]
        if len(self._families) > 1:
            who = "bookmakers" if first.odds else "sets of columns"
            reading.note(f"Each of {len(self._families)} {who} is one forecaster.")
        if odds := first.odds or (self._reference and self._reference.odds):
            reading.note(f"The odds were read as {odds}, and the margin taken out in proportion.")
        if self._guesses:
            read = listed(
                f"{quoted(c)} as {quoted(name)}" for c, name in sorted(self._guesses.items())
            )
            are_initials = max(map(len, self._guesses)) == 1
            (reading.note if are_initials else reading.warn)(
                f"Winners were read by their first letters: {read}."
            )
        goals = self._results.goals
        if goals and not self._roles.get("outcome"):
            names = listed(quoted(column.name) for column in goals)
            reading.note(f"Each winner was worked out from {names}.")
        elif not self._roles.get("outcome"):
            reading.warn("No column names the winners, so every forecast is pending.")


def _as_typed(family: Family, row: int) -> str:
    cells = {name: column.cells[row].strip() for name, column in family.columns.items()}
    return "; ".join(f"{name}: {cell}" for name, cell in cells.items() if cell)


def _is_filled(family: Family, row: int) -> bool:
    return any(not is_missing(column.cells[row]) for column in family.columns.values())


def _reader(family: Family, options: Options) -> Callable[[int, str], Forecast]:
    """An empty cell is 0%, unless most are empty: then each row has options of its own."""
    columns = [column.cells for column in family.columns.values()]
    blanks = sum(map(_count_blanks, columns))
    is_sparse = 2 * blanks > sum(map(len, columns)) and not family.is_a_match
    # People state round numbers, so many rows of a large ledger can share one spread.
    spread_of = lru_cache(_SPREADS_KEPT)(partial(_spread, family, options, is_sparse))

    def entry(row: int, winner: str) -> Forecast:
        try:
            spread = spread_of(winner if is_sparse else "", *[cells[row] for cells in columns])
        except UnreadableError as error:
            return Forecast(row, None, winner, str(error))
        return Forecast(row, spread, winner)

    return entry


def _count_blanks(cells: Sequence[str]) -> int:
    blanks = set(filter(is_missing, other_texts(cells)))
    return sum(map(blanks.__contains__, cells)) if blanks else 0


def _spread(family: Family, options: Options, is_sparse: bool, winner: str, *typed: str) -> Spread:
    """`winner` matters only in a sparse sheet, where it is an option though its cell is empty."""
    cells = dict(zip(family.columns, typed, strict=True))
    filled = {name: cell for name, cell in cells.items() if not is_missing(cell)}
    if not filled:
        raise UnreadableError("its chances are missing")
    if family.odds:
        filled = filled if is_sparse else cells
        chances = chances_of_odds(list(filled.values()), family.odds)
    else:
        chances = chances_in(list(filled.values()), options.words)
    offered = [name for name in cells if not is_sparse or name == winner]
    return Spread.in_order(dict.fromkeys(offered, 0.0) | dict(zip(filled, chances, strict=True)))
