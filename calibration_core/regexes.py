"""Regular expressions that are compiled on first use.

A ledger needs few of them, and compiling them all would slow every start.
"""

import re
from typing import Any, AnyStr, cast


class _Deferred:
    def __init__(self, pattern: str | bytes, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        method = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, method)
        return method


def regex(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """
    >>> regex("a+").findall("aa b a")
    ['aa', 'a']
    """
    return cast("re.Pattern[AnyStr]", _Deferred(pattern, flags))
