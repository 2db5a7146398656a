"""Finds the few cells that may speak of privacy, without a pattern's running on all the others."""

import unicodedata
from collections.abc import Sequence

from calibration_core.cells.headers import vocabulary

_CELLS_A_BATCH = 2000
# A mark needs one of these, unless it is the whole cell. A question mark has to have an answer.
_SIGNS = "([#:"
_LOCKS = "🔒🔐"
# Each word that `cells/privacy.py` looks for in a cell holds one of these.
_STEMS_OF_TAGS = ("priv", "confiden", "secret", "vertr", "t share", "t publi")
_OTHER_STEMS = vocabulary("""prywat soukrom yksityi konfiden riservat fortrolig poufn duvern luottam
    sensi gevoelig kanslig segret geheim hemlig visib sichtbar zichtbaar synlig widocz viditel nakyv
    publi pubbl ffentli openbaar verejn julkin""")
_CYRILLIC_STEMS = ("приватн", "конфиденц", "секретн", "видимост", "публичн")


def hinting_cells(cells: Sequence[str]) -> set[str]:
    """
    >>> sorted(hinting_cells(["Rain", "A (PRIVÉ)", "Private equity"]))
    ['A (PRIVÉ)', 'Private equity']
    """
    found: set[str] = set()
    for start in range(0, len(cells), _CELLS_A_BATCH):
        batch = cells[start : start + _CELLS_A_BATCH]
        if stems := _stems_in("\n".join(batch)):
            folded = ((cell, _folded(cell)) for cell in set(batch))
            found.update(cell for cell, text in folded if any(map(text.__contains__, stems)))
    return found


def _stems_in(text: str) -> list[str]:
    text = _folded(text)
    has_sign = any(map(text.__contains__, _SIGNS)) or ("?" in text and "? " in text)
    stems = (*_STEMS_OF_TAGS, *_OTHER_STEMS) if has_sign else _STEMS_OF_TAGS
    # Looking for one letter is many times quicker than looking for a word.
    possible = (
        stem for stem in (*stems, *_CYRILLIC_STEMS, *_LOCKS) if all(c in text for c in stem)
    )
    return list(filter(text.__contains__, possible))


def _folded(text: str) -> str:
    """Lower case and unaccented. Of other scripts, it keeps only what could be a hint."""
    if text.isascii():
        return text.lower()
    text = unicodedata.normalize("NFKD", text).casefold()
    others = filter(text.__contains__, (*_CYRILLIC_STEMS, *_LOCKS))
    return " ".join([text.encode("ascii", "ignore").decode(), *others])
