"""Finds the lines that Markdown sets apart from a paragraph: quotes, lists, tables and fences."""

import re
from collections.abc import Callable, Iterator
from itertools import takewhile

from solo.script.outline import NUMBERED, Line, flattened

_TABLE_RULE = re.compile(r"\|? *:?-+:? *(\| *:?-+:? *)*\|?")


def gathered(lines: list[Line], is_key: Callable[[Line], bool], options: bool) -> list[Line]:
    """The lines, with each block made one. `options` is whether a bullet here could be one."""
    joined: list[Line] = []
    start = 0
    while start < len(lines):
        first = lines[start]
        if first.bullet:
            run = list(takewhile(lambda line: line.bullet, _from(lines, start)))
            after = lines[start + len(run)] if start + len(run) < len(lines) else None
            prose = not any(is_key(child) for item in run for child in flattened(item.children))
            if prose and (not options or _is_list(run, joined, after, is_key)):
                joined.append(_block(first, "\n".join(_listed(run, ""))))
            else:
                joined += run
                options = True
        elif run := _set_apart(lines, start):
            joined.append(_block(first, "\n".join(line.text for line in flattened(run))))
        else:
            run = [first]
            joined.append(first)
        start += len(run)
    return joined


def _is_list(
    run: list[Line], before: list[Line], after: Line | None, is_key: Callable[[Line], bool]
) -> bool:
    """Options come last, so bullets with the story going on under them are only a list."""
    if not after or any(line.bullet for line in before):
        return False
    if before and before[-1].text.endswith(":") and not is_key(before[-1]):
        return True
    return len(run) > 1 and after.gap and not is_key(after) and not any(i.children for i in run)


def _set_apart(lines: list[Line], start: int) -> list[Line]:
    first = lines[start]
    second = lines[start + 1].text if start + 1 < len(lines) else ""

    def while_unbroken(belongs: Callable[[str], object]) -> list[Line]:
        rest = _from(lines, start + 1)
        return [first, *takewhile(lambda line: not line.gap and belongs(line.text), rest)]

    if first.escaped or first.block:
        return []
    if first.text.startswith(">"):
        return while_unbroken(lambda text: text.startswith(">"))
    if "|" in first.text and "|" in second and _TABLE_RULE.fullmatch(second):
        return while_unbroken(lambda text: "|" in text)
    if first.text.startswith("1") and NUMBERED.match(first.text) and NUMBERED.match(second):
        return list(takewhile(lambda line: NUMBERED.match(line.text), _from(lines, start)))
    return []


def _listed(items: list[Line], margin: str) -> Iterator[str]:
    for item in items:
        yield f"{margin}- {item.text}" if item.bullet else margin + item.text
        yield from _listed(item.children, margin + "  ")


def _block(first: Line, text: str) -> Line:
    return Line(first.number, text, gap=True, block=True)


def _from(lines: list[Line], start: int) -> Iterator[Line]:
    return (lines[index] for index in range(start, len(lines)))
