"""A rich-text paste -> Markdown, so that formatting survives in a plain text box."""

from itertools import groupby

from calibration_core.cells.headers import may_name_outcome, names_outcome
from calibration_core.cells.outcomes import parse_outcome
from calibration_core.cells.privacy import privacy_words
from calibration_core.cells.quantities import parse_amount
from calibration_core.regexes import regex
from calibration_core.tables.document import Document, Run, tables_of
from calibration_core.tables.form_rows import form_row
from calibration_core.tables.html_text import parse_html
from calibration_core.tables.layout import has_value
from calibration_core.tables.posts import read_list
from calibration_core.tables.table import Column, Table

_MARKUP = regex(r"[\\*_`<|&]|~(?=~)|\](?=\()")
_DELIMITERS = {"bold": ("**", "b"), "italic": ("*", "i"), "strike": ("~~", "s")}
_WRITTEN = frozenset([*_DELIMITERS, "link"])
_BRACKET = regex(r"\\.|[\[\]]")


def markdown_of_paste(html: str) -> str | None:
    """`None` when the plain text of the paste says just as much, as a spreadsheet's does."""
    document = parse_html(html)
    has_list = read_list(document, "HTML") is not None
    if not has_list and not any(map(_needs_its_marks, tables_of(document, "HTML", None))):
        return None
    if not document.grids and not any(
        line.is_item or line.is_heading or any(run.styles & _WRITTEN for run in line.runs)
        for line in document.lines
    ):
        return None
    return "\n".join([*_lines(document), *_tables(document)]).strip() + "\n"


def _needs_its_marks(table: Table) -> bool:
    """Whether formatting may be all that says how the forecasts turned out."""
    if not table.marks or any(map(_may_hold_outcomes, table.columns)):
        return False
    marks = set()
    for row, mark in enumerate(table.marks):
        cells = table.row(row)
        if (found := form_row(cells)) and found.is_certain:
            return False
        if has_value(cells):  # A heading in the middle of a sheet is often bold.
            marks.add(mark)
    return len(marks) > 1


def _may_hold_outcomes(column: Column) -> bool:
    if names_outcome(column.words) or column.mostly(parse_outcome, 0.8):
        return True
    return may_name_outcome(column.words) and (column.is_empty or column.mostly(parse_amount))


def _lines(document: Document) -> list[str]:
    lines, was_listed = [], False
    for line in document.lines:
        if not (line.depth and was_listed):
            lines.append("")
        if line.is_heading:
            lines.append(f"{'#' * line.rank} {_inline([Run(line.text)])}")
        elif line.is_item:
            lines.append(f"{'  ' * (line.depth - 1)}- {_inline(line.runs)}")
        else:
            lines.append(f"{'  ' * line.depth}{_inline(line.runs)}")
        was_listed = line.depth > 0
    return lines


def _tables(document: Document) -> list[str]:
    lines = []
    for grid in document.grids:
        heading = grid.heading
        # The tables come last, away from any private heading that stood over their own.
        if grid.is_private and not privacy_words(heading):
            heading += " (private)"
        lines += ["", f"## {_inline([Run(heading)])}", ""] if heading else [""]
        width = max((len(row.cells) for row in grid.rows), default=0)
        for index, row in enumerate(grid.rows):
            texts = [*map(_inline, row.cells), *[""] * (width - len(row.cells))]
            lines.append(f"| {' | '.join(texts)} |")
            if not index:
                lines.append("|" + " --- |" * width)
    return lines


def _inline(runs: list[Run]) -> str:
    merged = [
        Run("".join(run.text for run in alike), styles)
        for styles, alike in groupby(runs, lambda run: run.styles & _WRITTEN)
    ]
    whole = ""
    for run, following in zip(merged, [*merged[1:], Run("")], strict=False):
        text = _MARKUP.sub(r"\\\g<0>", run.text)
        core = text.strip()
        before, after = text[: len(text) - len(text.lstrip())], text[len(text.rstrip()) :]
        # Markdown's delimiters are ignored in the middle of a word, where tags still work.
        stands_free = not (whole + before)[-1:].strip() and not (after + following.text)[:1].strip()
        if not core:
            whole += text
            continue
        if "link" in run.styles:
            core = _BRACKET.sub(lambda found: "\\" + found[0][-1], core)
        for style in sorted(run.styles & _DELIMITERS.keys()):
            delimiter, tag = _DELIMITERS[style]
            core = f"{delimiter}{core}{delimiter}" if stands_free else f"<{tag}>{core}</{tag}>"
        if "link" in run.styles:
            # Only being a link can be an outcome, so the address is dropped.
            core = f"[{core}](#)"
            if whole.endswith("!") and not before:  # That would make it an image.
                whole = f"{whole[:-1]}\\!"
        whole += f"{before}{core}{after}"
    return " ".join(whole.split())
