"""The command line's arguments, and the options that they stand for."""

import argparse
from pathlib import Path
from typing import Any

from calibration_core.cli.conditions import condition
from calibration_core.cli.files import read_file
from calibration_core.kinds import ROLES
from calibration_core.reading.options import ALLOWED
from calibration_core.tables.decode import decode
from calibration_core.version import VERSION

FORMATS = ("text", "json", "markdown", "html", "svg", "png", "csv", "ics")


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="calibration",
        description="Does your 80% mean 80%? Grade a ledger of forecasts.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"calibration-ledger {VERSION}")
    commands = parser.add_subparsers(dest="command", required=True)

    score = commands.add_parser("score", help="grade a ledger", allow_abbrev=False)
    score.add_argument(
        "--format",
        choices=FORMATS,
        default="text",
        help="svg and png are the card, csv is the normalised ledger, and ics a calendar of due "
        "dates (default: text)",
    )
    score.add_argument(
        "--tall", action="store_true", help="as svg or png, give the card for phones"
    )
    score.add_argument("--full", action="store_true", help="as text, give the whole report")
    score.add_argument("-o", "--output", type=Path, metavar="PATH", help="write to a file")
    score.add_argument(
        "--append-log",
        type=Path,
        metavar="FILE",
        help="for gates: add a row for this run to a Markdown log",
    )
    score.add_argument(
        "--earlier",
        metavar="FILE",
        help="an earlier copy, or its share link: say which forecasts were changed or removed",
    )
    score.add_argument(
        "--fail-if",
        action="append",
        default=[],
        type=condition,
        metavar="CONDITION",
        help="exit with 1 after the report on: finding, a verdict's name, empty, 'brier>0.2', or "
        "worse (than the reference). It may be repeated",
    )
    _add_ledger_arguments(score)

    serve = commands.add_parser(
        "serve", help="open the web page on this computer", allow_abbrev=False
    )
    serve.add_argument(
        "--port", type=int, metavar="N", help="default: 8000, or any free port if that is taken"
    )
    serve.add_argument("--no-open", action="store_true", help="do not start a browser")

    publish = commands.add_parser(
        "publish", help="write a static scoreboard site", allow_abbrev=False
    )
    publish.add_argument("-o", "--output", type=Path, metavar="DIR", required=True)
    publish.add_argument(
        "--url", metavar="ADDRESS", help="where the site will be, so that links to it get a picture"
    )
    publish.add_argument("--no-claims", action="store_true", help="leave out the claims' text")
    publish.add_argument(
        "--no-names", action="store_true", help="replace forecasters' names by numbers"
    )
    publish.add_argument(
        "--no-recompute",
        action="store_true",
        help="leave out the browser runtime, so nothing is fetched",
    )
    publish.add_argument(
        "--force", action="store_true", help="replace files that were edited since the last publish"
    )
    _add_ledger_arguments(publish)
    return parser


def _add_ledger_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="a ledger, or - for standard input"
    )
    parser.add_argument("--title", help="the title of the report or site")
    reading = parser.add_argument_group("reading (each is worked out from the ledger unless given)")

    def choice(name: str, text: str) -> None:
        allowed = list(ALLOWED[name])
        reading.add_argument(
            f"--{name.replace('_', '-')}", choices=allowed, type=type(allowed[0]), help=text
        )

    def pairs(name: str, shape: str, text: str) -> None:
        split = _split_at_first if name == "column" else _split_at_last
        reading.add_argument(
            f"--{name}", action="append", default=[], type=split, metavar=shape, help=text
        )

    choice("kind", "what the ledger holds")
    pairs(
        "column",
        "ROLE=HEADER",
        f"a column by header or position, or by nothing for none. Roles: {', '.join(ROLES)}",
    )
    choice("scale", "what bare probabilities are out of")
    choice("odds", "read the probabilities as betting odds in this format")
    pairs("word", "WORD=PERCENT", 'a confidence word, such as "pretty sure=75"')
    pairs("outcome", "TEXT=MEANING", "an outcome's meaning: yes, no, pending, void or an option")
    pairs(
        "mark",
        "MARK=MEANING",
        "the same for bold, italic, strike, link, plain, checked or unchecked",
    )
    choice(
        "right_means",
        'below 50%%, whether "right" means that it happened (the default) or that you called it',
    )
    choice(
        "updates",
        "which versions of an updated forecast count (default: last). average weighs each by the "
        "time that it stood",
    )
    reading.add_argument(
        "--closes", metavar="YYYY-MM-DD", help="the last day on which an answer counts"
    )
    choice("date_order", "day first or month first")
    choice("separator", "what stands between cells")
    reading.add_argument(
        "--header", action=argparse.BooleanOptionalAction, help="whether there is a header row"
    )
    reading.add_argument("--sheet", metavar="NAME", help="the sheet or table that holds the ledger")
    reading.add_argument(
        "--one-forecaster",
        action="store_const",
        const=True,
        help="the files are all one person's, such as a file for each year",
    )

    grading = parser.add_argument_group("grading (slicing until something shows up finds noise)")
    grading.add_argument(
        "--as-of", metavar="YYYY-MM-DD", help="the day to grade as of (default: today)"
    )
    grading.add_argument("--domain", metavar="NAME", help="only this domain")
    grading.add_argument("--forecaster", metavar="NAME", help="only this forecaster")
    grading.add_argument("--since", metavar="YYYY-MM-DD", help="only from this day")
    grading.add_argument("--until", metavar="YYYY-MM-DD", help="only up to this day")
    grading.add_argument(
        "--reference", metavar="NAME", help="a column or forecaster to beat, such as a market"
    )

    ranges = parser.add_argument_group("ranges")
    ranges.add_argument(
        "--level", metavar="PERCENT", help="the confidence of ranges that state none"
    )
    ranges.add_argument(
        "--floor", metavar="NUMBER", help="a value that no corrected range goes below"
    )

    gates = parser.add_argument_group("gates")
    gates.add_argument("--sprint", metavar="N", help="only this sprint")
    gates.add_argument("--gates", metavar="FILE", help="a YAML file of thresholds and modes")
    for name, shape in (("threshold", "GATE=N"), ("mode", "GATE=MODE")):
        text = f"a gate's {name}, which outranks the file and the log"
        gates.add_argument(
            f"--{name}", action="append", default=[], type=_split_at_last, metavar=shape, help=text
        )


def read_options(arguments: argparse.Namespace) -> dict[str, Any]:
    columns: dict[str, list[str]] = {}
    for role, header in arguments.column:
        columns.setdefault(role.strip().lower(), []).append(header)
    as_given = (*ALLOWED, "sheet", "level", "floor", "reference", "closes")
    return {
        **{name: getattr(arguments, name) for name in as_given},
        "columns": columns,
        "words": dict(arguments.word),
        "outcomes": dict(arguments.outcome),
        "marks": dict(arguments.mark),
    }


def grade_options(arguments: argparse.Namespace) -> dict[str, Any]:
    filters = ("domain", "forecaster", "since", "until", "sprint")
    return {
        **{name: getattr(arguments, name) for name in filters},
        "thresholds": dict(arguments.threshold),
        "modes": dict(arguments.mode),
        # An empty file is still a file that was meant to say something.
        "gates": arguments.gates and decode(read_file(arguments.gates))[0] + "\n",
    }


def _split_at_first(text: str) -> tuple[str, str]:
    name, _, value = _with_equals(text).partition("=")
    return name, value


def _split_at_last(text: str) -> tuple[str, str]:
    name, _, value = _with_equals(text).rpartition("=")
    return name, value


def _with_equals(text: str) -> str:
    if "=" not in text:
        raise argparse.ArgumentTypeError(f"{text!r} needs an = between its two parts")
    return text
