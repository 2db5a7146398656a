"""HTML and SVG elements. Any string that is not already `Markup` is escaped on the way in."""

import json
from collections.abc import Iterable
from html import escape

from calibration_core.present.render.safe import printable

_VOID = {"input", "meta", "link", "img", "br"}


class Markup(str):
    """Text that is safe to emit as it is."""

    __slots__ = ()


Content = str | Iterable["Content"] | None


def join(*content: Content) -> Markup:
    parts: list[str] = []
    for part in content:
        if type(part) is Markup:
            parts.append(part)
        elif isinstance(part, str):
            parts.append(escape(printable(part), quote=False))
        elif part is not None:
            parts.append(join(*part))
    return Markup("".join(parts))


def tag(element: str, /, *content: Content, **attributes: object) -> Markup:
    """`class_="a"` gives class, `aria_label` gives aria-label, and a dict is written as JSON.

    >>> tag("td", "<b>", class_="r", hidden=True, title=None)
    '<td class="r" hidden>&lt;b&gt;</td>'
    """
    opening = [element]
    for key, value in attributes.items():
        if value is None or value is False:
            continue
        name = key.rstrip("_").replace("_", "-")
        if type(value) in (int, float):
            opening.append(f'{name}="{value}"')
        elif value is True:
            opening.append(name)
        else:
            text = (
                json.dumps(value, separators=(",", ":")) if isinstance(value, dict) else str(value)
            )
            opening.append(f'{name}="{escape(printable(text))}"')
    inner = join(*content) if content else ""
    closing = "" if element in _VOID else f"{inner}</{element}>"
    return Markup(f"<{' '.join(opening)}>{closing}")
