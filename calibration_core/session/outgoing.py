"""What the Share dialog shows of all that a link gives away."""

import json
from collections.abc import Mapping, Sequence
from datetime import date
from urllib.parse import parse_qsl

from calibration_core.blocks import Block, Bullets, TableBlock, Text
from calibration_core.grading import to_date
from calibration_core.markup import Markup
from calibration_core.publish.shared import Shared
from calibration_core.render.html import HtmlRenderer
from calibration_core.report.sealing import day_of_sealing, on_open_answers
from calibration_core.tables.table import Table
from calibration_core.wording import counted

# A page stalls on a much longer table.
_MOST_SHOWN = 5000


def in_a_link(sent: Shared, today: date | None) -> Markup:
    columns = [(name, cells) for name, cells in sent.columns.items() if any(cells)]
    text = (
        "The link holds the title and all that is shown here. Anyone who has it can read them, and "
        "it cannot be taken back. Opening it sends them to no server, but a site or chat where you "
        "post it can read them too."
    )
    rest = "Download them to see the rest."
    day = day_of_sealing(to_date(sent.options.get("as_of")), today)
    text = " ".join([text, *on_open_answers(sent.ledger, day)])
    return HtmlRenderer().render([Text(text), *_settings(sent.options), *_rows(columns, rest)])


def in_a_hosted_file(query: str, table: Table) -> Markup:
    parts = dict(parse_qsl(query.removeprefix("?")))
    text = (
        f"The link holds the file’s address, {parts.get('src')}. Anyone who has it can read that "
        "whole file: every column, rows marked private, other sheets and later changes. The file’s "
        "host sees each reader’s request, and this site’s host sees the link."
    )
    columns = [(column.name, column.cells) for column in table.columns]
    return HtmlRenderer().render(
        [
            Text(text, "warning"),
            *_settings(json.loads(parts.get("options", "{}"))),
            *_rows(columns, "Open the file to see the rest."),
        ]
    )


def _settings(options: Mapping[str, object]) -> list[Block]:
    def spelt(value: object) -> str:
        return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)

    items = [f"{k.replace('_', ' ').capitalize()}: {spelt(v)}" for k, v in options.items() if v]
    return [Bullets(items)] if items else []


def _rows(columns: Sequence[tuple[str, Sequence[str]]], for_the_rest: str) -> list[Block]:
    total = max((len(cells) for _, cells in columns), default=0)
    rows = list(zip(*(cells[:_MOST_SHOWN] for _, cells in columns), strict=True))
    caption = f"{counted(total, 'row')} in {counted(len(columns), 'column')}"
    if total > _MOST_SHOWN:
        caption += f", of which these are the first {_MOST_SHOWN:,}. {for_the_rest}"
    names = [name for name, _ in columns]
    return [TableBlock("outgoing", caption, names, rows, "l" * len(names))]
