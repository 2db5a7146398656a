"""Arithmetic on whole columns, so that one formula serves with NumPy and without it."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise, repeat
from operator import add, mul, sub, truediv
from typing import Any

Operation = Callable[[Any, Any], Any]


class Vector:
    """Each operator works entry by entry, with another vector or with one number.

    >>> (2 * Vector([1, 2]) + Vector([0.5, 0.5])).total()
    7.0
    """

    def __init__(self, values: Sequence[float]) -> None:
        self.values = values

    def __add__(self, other: "Vector | float") -> "Vector":
        return self._combined(add, self, other)

    def __sub__(self, other: "Vector | float") -> "Vector":
        return self._combined(sub, self, other)

    def __rsub__(self, other: float) -> "Vector":
        return self._combined(sub, other, self)

    def __mul__(self, other: "Vector | float") -> "Vector":
        return self._combined(mul, self, other)

    def __rmul__(self, other: float) -> "Vector":
        return self._combined(mul, other, self)

    def __truediv__(self, other: "Vector | float") -> "Vector":
        return self._combined(truediv, self, other)

    def at_least(self, floor: "Vector | float") -> "Vector":
        pairs = zip(self.values, _each(floor), strict=False)
        return Vector([least if least > value else value for value, least in pairs])

    def at_most(self, ceiling: "Vector | float") -> "Vector":
        pairs = zip(self.values, _each(ceiling), strict=False)
        return Vector([most if most < value else value for value, most in pairs])

    def log(self) -> "Vector":
        """Its last digits depend on the platform."""
        return Vector(list(map(math.log, self.values)))

    def total(self) -> float:
        """The exact sum, rounded once."""
        return math.fsum(self.values)

    def rough_totals(self, edges: Sequence[int]) -> list[float]:
        """The sum from each edge to the next. They rise from 0 to the length."""
        return [math.fsum(self.values[start:stop]) for start, stop in pairwise(edges)]

    @staticmethod
    def _combined(operation: Operation, one: "Vector | float", other: "Vector | float") -> "Vector":
        return Vector(list(map(operation, _each(one), _each(other))))


def _each(operand: Vector | float) -> Iterable[float]:
    return operand.values if isinstance(operand, Vector) else repeat(operand)
