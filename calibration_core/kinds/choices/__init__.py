"""Multiple choices: 100% spread over several options, of which one happens."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar

from calibration_core.blocks import Block
from calibration_core.blocks.controls import Toolbar
from calibration_core.blocks.menus import ODDS_MENU, toolbar_with_rivals
from calibration_core.kinds.base import Field, Kind, Likeness, Resolution
from calibration_core.ledger.builder import LedgerBuilder
from calibration_core.ledger.columns.roles import Roles
from calibration_core.ledger.model import Ledger
from calibration_core.ledger.options import Options
from calibration_core.ledger.schema import ABOUT_ROLES, Schema
from calibration_core.report.task import Task
from calibration_core.tables.table import Table

if TYPE_CHECKING:
    from calibration_core.kinds.choices.columns import ChoiceColumns
    from calibration_core.kinds.choices.report import ChoiceReport

_MOST_BUTTONS = 8


class Choices(Kind["ChoiceColumns", "ChoiceReport"]):
    schema = Schema(
        "choices",
        roles=(
            "probability",
            "option",
            "outcome",
            "reference",
            *ABOUT_ROLES,
            "closes",
            "question",
            "event",
            "count",
            "private",
        ),
        repeatable=("probability", "outcome", "reference"),
    )
    # A classifier's "p_low", "p_medium" and "p_high" are no range.
    precedence = 4
    telling_roles = ("option",)
    has_own_outcomes = True
    settings = ("reference",)
    role_labels: ClassVar[Mapping[str, str]] = {
        "outcome": "Winner",
        "reference": "Reference to beat",
    }
    another_probability = "An option’s probability"
    reading_controls = (ODDS_MENU,)
    noun = "multiple choice"
    has_updates = True
    fields = (
        Field(
            "claim",
            "Question",
            "text",
            "Who wins the cup?",
            is_needed=True,
            is_in_new_ledgers=True,
        ),
        Field(
            "probability",
            "The options and their chances",
            "text",
            "Otters 50%, Owls 30%, Hares 20%",
            is_needed=True,
            is_in_new_ledgers=True,
        ),
    )

    def detect(self, table: Table) -> Likeness:
        from calibration_core.kinds.choices.signs import likeness

        return likeness(table)

    def allows(self, options: Options) -> bool:
        """One chosen column is the chance of one side, which is a yes-or-no forecast."""
        chosen = options.columns.get("probability")
        return not chosen or (not isinstance(chosen, str) and len(chosen) > 1)

    def read(self, roles: Roles, options: Options) -> "LedgerBuilder[ChoiceColumns]":
        from calibration_core.kinds.choices.read import read_choices

        return read_choices(roles, options)

    def grade(self, task: "Task[ChoiceColumns]") -> "ChoiceReport":
        from calibration_core.kinds.choices.report import AveragedChoiceReport, ChoiceReport

        return AveragedChoiceReport(task) if task.ledger.is_averaged else ChoiceReport(task)

    def blocks(self, report: "ChoiceReport") -> list[Block]:
        from calibration_core.kinds.choices.present import blocks

        return blocks(report)

    def brief(self, report: "ChoiceReport") -> list[Block]:
        from calibration_core.kinds.choices.present import brief

        return brief(report)

    def verdict(self, report: "ChoiceReport") -> str | None:
        return report.verdict

    def stated(self, ledger: "Ledger[ChoiceColumns]", row: int) -> str:
        spread = ledger.columns.probability[row]
        return spread.in_short() if spread else ""

    def answers_for(self, ledger: "Ledger[ChoiceColumns]", row: int) -> Mapping[str, Resolution]:
        from calibration_core.kinds.choices.naming import SIDES
        from calibration_core.kinds.choices.spreads import is_private_option

        spread = ledger.columns.probability[row]
        if not spread or is_private_option(spread.pick) or len(spread.options) > _MOST_BUTTONS:
            return {}
        # The buttons keep their places from row to row, so that a quick hand makes no slip.
        names = SIDES if set(spread.options) == set(SIDES) else spread.options
        return {f"option-{at}": Resolution(name, name) for at, name in enumerate(names)}

    def takes_new_rows(self, ledger: "Ledger[ChoiceColumns]") -> bool:
        return "option" not in ledger.reading.columns

    def toolbar(self, ledger: "Ledger[ChoiceColumns]") -> Toolbar:
        return toolbar_with_rivals(ledger)

    def follow_up(self, report: "ChoiceReport", query: Mapping[str, object]) -> list[Block]:
        from calibration_core.blocks.scoreboard import progress
        from calibration_core.kinds.choices import curves

        if query["action"] == progress.ACTION:
            return progress.with_one_more(report, str(query["value"]))
        if query["action"] == "option":
            return curves.of_one_option(report, str(query["name"]))
        return [curves.picks_in_band(report, int(str(query["band"])))]
