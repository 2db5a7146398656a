"""Parts of a report that are worked out only when something asks for their blocks."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial, wraps
from typing import ParamSpec, overload

from calibration_core.blocks import Block, Section, Tabs

P = ParamSpec("P")


class _BlocksOnRequest(Sequence[Block]):
    def __init__(self, make: Callable[[], Sequence[Block]]) -> None:
        self._make = make

    @cached_property
    def _blocks(self) -> Sequence[Block]:
        return self._make()

    def __len__(self) -> int:
        return len(self._blocks)

    def __iter__(self) -> Iterator[Block]:
        return iter(self._blocks)

    @overload
    def __getitem__(self, index: int) -> Block: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Block]: ...
    def __getitem__(self, index: int | slice) -> Block | Sequence[Block]:
        return self._blocks[index]


def part(key: str, title: str) -> Callable[[Callable[P, Sequence[Block]]], Callable[P, Section]]:
    """Makes a function that gives blocks into one that gives a `Section` of them, at no cost."""

    def decorate(make: Callable[P, Sequence[Block]]) -> Callable[P, Section]:
        @wraps(make)
        def section(*arguments: P.args, **keywords: P.kwargs) -> Section:
            return Section(key, title, _BlocksOnRequest(partial(make, *arguments, **keywords)))

        return section

    return decorate


def panel_id(tabs: Tabs, section: Section) -> str:
    return f"{tabs.key}-{section.key}"


def only_in_view(blocks: Sequence[Block], open_panels: Collection[str]) -> list[Block]:
    """With each tab held back but one: that in `open_panels`, or else the first."""
    return [_one_open(each, open_panels) if isinstance(each, Tabs) else each for each in blocks]


def _one_open(tabs: Tabs, open_panels: Collection[str]) -> Tabs:
    chosen = (section for section in tabs.sections if panel_id(tabs, section) in open_panels)
    shown = next(chosen, tabs.sections[0])
    sections = [
        each if each is shown else Section(each.key, each.title, (), is_held_back=True)
        for each in tabs.sections
    ]
    return replace(tabs, sections=sections)
