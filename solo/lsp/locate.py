"""Finds the columns of each name that the loader read. The loader knows only its line."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from solo.lsp.source import Source, Stretch
from solo.script.mentions import Mention, Mentions

_MARKS = "\\s*_~`\\\\\"“”'‘’\\[\\]"
_WRAPPED = re.compile(r"[*_`\"“\[]+(.+?)[*_`\"”\]]+")
_JOINS = r"[,;+，、|&]|\b(?:and|or)\b"
_ITEM = (
    re.compile(rf"(?:[:：]|{_JOINS})[{_MARKS}]*\Z", re.I),
    re.compile(rf"[{_MARKS}.]*(?:\Z|}}|{_JOINS}|[-−–—] ?\d|\b(?:if|when|after)\b)", re.I),
)
_ITEM_OF_BLANK = re.compile(rf"[\[|:][{_MARKS}]*\Z"), re.compile(rf"[{_MARKS}]*[\]|}}]")
_SLOT_ENDS = re.compile(rf"[{_MARKS}]*}}")
_BLANK = re.compile(r"\[[^\]]*\Z"), re.compile(r"[^\[]*\]")
_TEST_ENDS = re.compile(rf"[{_MARKS}]*(?:\Z|[)<>=!≤≥≠:]|\b(?:and|or)\b)", re.I)
_OPENS_TEST = r"[:：(]|\b(?:if|when|and|or|not)"
_EITHER = re.compile(r"\{if\s[^{}]{1,300}?:(?=\s)", re.I)


class Use(NamedTuple):
    where: Stretch
    mention: Mention

    @property
    def name(self) -> tuple[str, str]:
        return self.mention.group, self.mention.id


def locate(source: Source, mentions: Mentions) -> tuple[list[Use], list[Mention]]:
    """The uses in the order of the file, and any mentions that could not be found."""
    starts = sorted({line for mention in mentions.found for line in mention.lines})
    starts.append(source.last_line + 1)
    uses, lost, owners = dict[Stretch, Use](), list[Mention](), dict[int, tuple[str, str]]()
    # A long name may hold a short one, as "Salt and pepper" holds "Pepper".
    for mention in sorted(mentions.found, key=lambda m: (-len(m.written), not m.defines, m)):
        name, found = (mention.group, mention.id), False
        for line in mention.lines:
            last = mentions.wrapped.get(line, line)
            if mention.setting in ("either", "slot"):
                # Braces mean the same anywhere, and may be far down a quote or a table.
                last = max(last, starts[bisect_right(starts, line)] - 1)
            for where in _matches(source.visible, source.lines(line, last), mention):
                if not any(at in owners for at in range(*where)):
                    uses[where] = Use(where, mention)
                    owners |= dict.fromkeys(range(*where), name)
                found = found or owners.get(where.start) == name
        if not found:
            lost.append(mention)
    return sorted(uses.values()), lost


def bare(written: str) -> str:
    """A name without the quotes, emphasis or link around it."""
    return found[1] if (found := _WRAPPED.fullmatch(written)) else written


def _matches(text: str, within: Stretch, mention: Mention) -> Iterator[Stretch]:
    words = text[within.start : within.end]
    spans = [found.span(1) for found in _pattern(mention.written).finditer(words)]
    if mention.setting in ("first", "last"):
        spans = spans[:1] if mention.setting == "first" else spans[-1:]
    else:
        spans = [(start, end) for start, end in spans if _fits(words, start, end, mention)]
    return (Stretch(within.start + start, within.start + end) for start, end in spans)


def _fits(words: str, start: int, end: int, mention: Mention) -> bool:
    def between(before: re.Pattern[str], after: re.Pattern[str]) -> bool:
        return bool(after.match(words, end) and before.search(words, max(0, start - 300), start))

    match mention.setting:
        case "item":
            return between(*_ITEM)
        case "blank":
            return between(*_ITEM_OF_BLANK) and between(*_BLANK)
        case "slot":
            return between(re.compile(rf"\{{{mention.cue} ?:[{_MARKS}]*\Z", re.I), _SLOT_ENDS)
    if mention.setting == "either" and not any(
        found.start() < start < found.end() for found in _EITHER.finditer(words)
    ):
        return False
    opener = rf"\b{mention.cue}" if mention.cue else _OPENS_TEST
    return between(re.compile(rf"(?:{opener})[{_MARKS}]*\Z", re.I), _TEST_ENDS)


@lru_cache(maxsize=4096)
def _pattern(written: str) -> re.Pattern[str]:
    """The name, however it is spaced, wrapped or marked. Matches may overlap."""
    letters = r"[\s*_~`\\]{0,200}?".join(re.escape(c) for c in bare(written) if not c.isspace())
    return re.compile(rf"(?<![^\W_])(?=({letters})(?![^\W_]))", re.I)
