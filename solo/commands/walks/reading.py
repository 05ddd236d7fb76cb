"""A walk's file, as its settings and its steps."""

import re
from typing import NamedTuple

from solo.problems import Report, did_you_mean
from solo.script.fields import unquoted
from solo.text import single_line

SETTINGS = ("seed", "cut", "hero")
PINS = ("roll", "event", "dice")
EXPECTATIONS = ("expect", "at", "time", "result", "told", "not told")
KEYS = (*SETTINGS, *PINS, *EXPECTATIONS)

_KEYED = re.compile(r"([^\W\d][\w ]{0,10}?) ?[:：] ?(.*)")
_BULLET = re.compile(r"^(?:[-*•]|\d+[.)]) ")


class Line(NamedTuple):
    """A move has no `key`."""

    number: int
    key: str
    text: str


class Step(NamedTuple):
    """A move and the lines under it. The first step is the opening, which has no move."""

    move: Line | None
    pins: list[Line]
    expectations: list[Line]


class Walk(NamedTuple):
    settings: dict[str, Line]
    steps: list[Step]


def read_walk(text: str, report: Report) -> Walk:
    walk = Walk({}, [Step(None, [], [])])
    for number, raw in enumerate(text.split("\n"), 1):
        if not (line := read_line(number, raw)):
            continue
        if not line.key:
            walk.steps.append(Step(line, [], []))
        elif not unquoted(line.text):
            report.error(number, f'"{line.key}:" needs something after the colon.')
        elif line.key in PINS:
            walk.steps[-1].pins.append(line)
        elif line.key in EXPECTATIONS:
            walk.steps[-1].expectations.append(line)
        elif len(walk.steps) > 1:
            report.error(number, f'"{line.key}:" comes too late.', "Put it above the first move.")
        elif (first := walk.settings.setdefault(line.key, line)) is not line:
            report.error(number, f'"{line.key}:" is already given on line {first.number}.')
    if len(walk.steps) == 1 and not walk.steps[0].expectations and not report.has_errors:
        report.error(0, "This walk has no moves.", "Write one on each line.")
    return walk


def read_line(number: int, raw: str) -> Line | None:
    text = _BULLET.sub("", single_line(raw))
    if not text or text.startswith("#"):
        return None
    keyed = _KEYED.fullmatch(text)
    if keyed and keyed[1].lower() in KEYS:
        return Line(number, keyed[1].lower(), keyed[2])
    return Line(number, "", text)


def key_meant(move: Line) -> str:
    """The fix for a line that was taken for a move because its key is misspelled."""
    keyed = _KEYED.fullmatch(move.text)
    return did_you_mean(keyed[1], (f"{key}:" for key in KEYS)) if keyed else ""
