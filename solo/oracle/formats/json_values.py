"""Reading JSON whose shape cannot be trusted, and knowing which line each object is on."""

import json
import re
from typing import NamedTuple

from solo.text import single_line

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|[{}\n]')


class Node(dict[str, object]):
    line = 0

    def text(self, *keys: str) -> str:
        """The first of these fields that holds any text."""
        return next((text for key in keys if (text := as_text(self.get(key)))), "")


class Found(NamedTuple):
    """A table's object. `path` ends in its name, after those of the collections that hold it."""

    node: Node
    path: tuple[str, ...]


def as_text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return ""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return single_line(str(value))


def as_roll(low: object, high: object) -> str:
    ends = as_text(low), as_text(high)
    return ends[0] if ends[0] == ends[1] else " to ".join(end or "?" for end in ends)


def load(text: str, first_line: int) -> object:
    nodes: list[Node] = []

    def keep(fields: dict[str, object]) -> Node:
        nodes.append(Node(fields))
        return nodes[-1]

    value = json.loads(text, object_hook=keep, strict=False)
    # The parser finishes objects in the order of their closing braces.
    closing, line = iter(nodes), first_line
    opened: list[int] = []
    for token in _TOKEN.findall(text):
        if token == "{":
            opened.append(line)
        elif token == "}":
            next(closing).line = opened.pop()
        else:
            line += token.count("\n")
    return value
