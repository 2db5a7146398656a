"""JSON and JSON Lines -> plain data whose outer lists know their line numbers."""

import json
import re
from itertools import accumulate
from operator import add
from typing import Any

from calibration_core.errors import LedgerError
from calibration_core.regexes import regex
from calibration_core.tables import limits
from calibration_core.tables.records import Items
from calibration_core.tables.spans import Locator
from calibration_core.tables.table import Broken

# Numbers stay as written: they are read later, like any other cell.
_DECODER = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str, strict=False)
_OPENING = regex(r'\s*+(?:\{\s*+["}]|\[\s*+[\[{\]]|\[[^\n\]]*+\]\s*+(?:\n\[|\Z))')
_SPACE = regex(r"\s*")
_STRING = regex(r'"[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"?')
_COMMENT = regex(r"^[ \t]*+(?://|#|/\*).*", re.MULTILINE)
_KEY_LINE = regex(r'^[ \t]++"[^"\n]{1,60}+": ', re.MULTILINE)
_TRAILING_COMMA = regex(r",(?=\s*+[\]}])")
_STRING_OR_TRAILING_COMMA = regex(f"({_STRING.pattern})|{_TRAILING_COMMA.pattern}")
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_STEP = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}
_LOCATED_DEPTH = 3
_CHUNK = 1 << 16


def looks_like_json(text: str) -> bool:
    sample = _COMMENT.sub("", text[:_CHUNK])
    if _OPENING.match(sample) or _has_a_record_a_line(sample):
        return True
    # With prose above it, it is still JSON, and must not be taken for a list of claims.
    return len(_KEY_LINE.findall(sample)) > max(1, sample.count("\n") / 3)


def parse_json(text: str) -> tuple[Any, str]:
    """The data, and the name of its format."""
    _check_counts(text)
    if "#" in text or "//" in text or "/*" in text:
        text = _COMMENT.sub("", text)
    if _has_a_record_a_line(text) and not text.lstrip().startswith(("[", "{\n")):
        records = _parse_lines(text)
        if len(records) > 1 and not any(isinstance(record, Broken) for record in records):
            return records, "JSON Lines"
    try:
        documents = _Walker(_without_trailing_commas(text)).documents()
    except json.JSONDecodeError as error:
        if _has_a_record_a_line(text):
            return _parse_lines(text), "JSON Lines"
        raise LedgerError(
            f"This JSON cannot be read at line {error.lineno}, column {error.colno}: "
            "it is cut short, or a comma, quote or bracket is out of place."
        ) from None
    return (documents[0], "JSON") if len(documents) == 1 else (documents, "JSON Lines")


def _has_a_record_a_line(text: str) -> bool:
    lines = [line.strip() for line in text[:_CHUNK].split("\n", 40)[:40] if line.strip("[] \t")]
    records = sum(line.startswith("{") and '":' in line.replace('" :', '":') for line in lines)
    return records > 0 and records >= len(lines) / 2


def _without_trailing_commas(text: str) -> str:
    if not _TRAILING_COMMA.search(text):
        return text
    return _STRING_OR_TRAILING_COMMA.sub(lambda found: found[1] or " ", text)


def _check_counts(text: str) -> None:
    """Refuse too many records before parsing any."""
    limits.check_shape(max(text.count("\n{"), text.count("},{"), text.count("}, {")) + 1)
    limits.check_shape(max(text.count("],["), text.count("], ["), text.count("},\n")) + 1)


def _check_depth(text: str, outer: int = 0) -> None:
    if text.count("[") + text.count("{") + outer > limits.MAX_DEPTH:
        brackets = _STRING.sub("", text).encode(errors="ignore").translate(None, _NOT_BRACKETS)
        limits.check_depth(outer + max(accumulate(map(_STEP.__getitem__, brackets)), default=0))


def _decode(text: str, offset: int, depth: int) -> tuple[Any, int]:
    try:
        value, end = _DECODER.raw_decode(text, offset)
    except RecursionError:
        raise limits.too_deep() from None
    except json.JSONDecodeError as error:
        _check_depth(text[offset : error.pos], depth)
        raise
    _check_depth(text[offset:end], depth)
    return value, end


def _parse_lines(text: str) -> Items:
    records = Items(Locator(text))
    start, number = 0, 1
    while start < len(text):
        stop = text.find("\n", start + _CHUNK)
        lines = text[start : stop if stop >= 0 else None].split("\n")
        *starts, start = accumulate([len(line) + 1 for line in lines], initial=start)
        if flat := _flat_records(lines):
            records.add_all(flat, starts, map(add, starts, map(len, lines)))
        else:
            for at, typed in enumerate(lines):
                _add_line(records, typed, starts[at], number + at)
        number += len(lines)
    return records


def _flat_records(lines: list[str]) -> list[Any] | None:
    """Lines that each hold one flat record, decoded together. That also shares their keys."""
    joined = ",".join(lines)
    if joined.count("{") != len(lines) or not all(line.startswith("{") for line in lines):
        return None
    if "[" in joined and max(line.count("[") for line in lines) >= limits.MAX_DEPTH:
        return None
    try:
        records: list[Any] = _DECODER.decode(f"[{joined}]")
    except json.JSONDecodeError:
        return None
    # With a record for each opening brace, no record can have run on into another line.
    is_one_a_line = len(records) == len(lines) and set(map(type, records)) == {dict}
    return records if is_one_a_line else None


def _add_line(records: Items, typed: str, start: int, number: int) -> None:
    line = _without_trailing_commas(typed.strip().removesuffix(","))
    if line in ("", "[", "]"):
        return
    try:
        record, end = _decode(line, 0, 0)
    except json.JSONDecodeError:
        record, end = None, -1
    if end != len(line):
        limits.check_cell(len(typed), number)
        record = Broken("it is not one complete JSON record", typed)
    records.add(record, start, start + len(typed))


class _Walker:
    """Steps through the outer lists and objects itself, to learn where each record stands."""

    def __init__(self, text: str) -> None:
        self.text, self.offset = text, 0
        self._locator = Locator(text)

    def documents(self) -> Items:
        documents = Items(self._locator)
        while self._peek():
            start = self.offset
            document = self._value(0)
            documents.add(document, start, self.offset)
        return documents

    def _value(self, depth: int) -> Any:
        opening = self._peek()
        if opening == "[":
            items = Items(self._locator)
            while self._continues("]", is_first=not items):
                start = self.offset
                item = self._whole_value(depth + 1)
                items.add(item, start, self.offset)
            return items
        if opening == "{" and depth < _LOCATED_DEPTH:
            members: dict[str, Any] = {}
            while self._continues("}", is_first=not members):
                key = self._whole_value(depth)
                if not isinstance(key, str) or self._peek() != ":":
                    raise json.JSONDecodeError("expected a key", self.text, self.offset)
                self.offset += 1
                members[key] = self._value(depth + 1)
            return members
        return self._whole_value(depth)

    def _continues(self, closing: str, *, is_first: bool) -> bool:
        """Step over the opening bracket or a comma; false once past the closing bracket."""
        if is_first or self._peek() == ",":
            self.offset += 1
        elif self._peek() != closing:
            raise json.JSONDecodeError("expected a comma", self.text, self.offset)
        if self._peek() != closing:
            return True
        self.offset += 1
        return False

    def _whole_value(self, depth: int) -> Any:
        value, self.offset = _decode(self.text, self.offset, depth)
        return value

    def _peek(self) -> str:
        if space := _SPACE.match(self.text, self.offset):
            self.offset = space.end()
        return self.text[self.offset : self.offset + 1]
