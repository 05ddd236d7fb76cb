"""How a hero's sheet may be laid out: headings, lists, columns, and several traits to a line."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from solo.script.outline import Line, flattened
from solo.text import nearest, slug

GROUPS = ("attributes", "characteristics", "traits", "skills", "advantages", "disadvantages")
_NOTHING = ("", "none", "n-a", "-", "–", "—")
_COLUMN = r"\t| {2,}"
# Sheets get typed as "Driving: 4", "Driving = 4", "Driving - 4", "Driving  4" and "Driving 4".
_SEPARATORS = (r"\s*[:：=]\**", r"\s+[-–—]+", _COLUMN, r"\s*[-–]?(?=\(?[dD]?\d)")
_BETWEEN = re.compile(r"(?:[,;，、]| and )(?![^()]*\))")
_LEVELLED = re.compile(r"(\D{3,30}?)[\s=–—-]+[dD]?\d\S{0,4}")
_FEW_WORDS = 5


class Row(NamedTuple):
    """Prose has no key, and a name that stands alone has no value. `listed` is one whole item."""

    line: int
    key: str
    value: str | None
    listed: bool = False


class Layout:
    """`lists` may have their items below them. `wordy` keys could as well open a sentence."""

    def __init__(
        self,
        keys: Collection[str],
        lists: Collection[str],
        wordy: Collection[str],
        aliases: Mapping[str, str],
    ) -> None:
        self.keys, self.lists, self.wordy = keys, lists, wordy
        names = {key: key for key in (*GROUPS, *keys)} | {**aliases}
        self.names = {name.replace("-", ""): key for name, key in names.items()}

    def rows(self, lines: list[Line]) -> Iterator[Row]:
        under, first, inside = "", False, set[int]()
        for line in flattened(lines):
            key, value = self._split(line.text)
            if inside:
                belongs = line.number in inside
            else:
                belongs = not key and (line.bullet or not line.gap or (first and _brief(line.text)))
                belongs = belongs or (under in GROUPS and bool(key))
            under, first = under if belongs else "", False
            if under in self.lists:
                if slug(line.text) not in _NOTHING:
                    yield Row(line.number, under, " ".join(line.text.split()), listed=True)
            elif key in self.lists or (key in GROUPS and key not in self.keys):
                if slug(value or "") not in _NOTHING:
                    listed = [Row(line.number, key, value)]
                    yield from listed if key in self.lists else self._traits(line, value or "")
                inside = {child.number for child in flattened(line.children)}
                under, first = key if inside or not value or value.endswith(",") else "", True
            elif (under and not key and _brief(line.text)) or self._several(line.text):
                yield from self._traits(line, line.text)
            elif key:
                yield Row(line.number, key, value)
            elif not _is_heading(line):
                yield self._other(line)

    def _traits(self, line: Line, text: str) -> Iterator[Row]:
        """Where only traits belong, anything else is a mistake."""
        for part in _parts(text):
            key, value = self._split(part)
            if not key:
                key, value = self._opening(part, ())
            if slug(part) not in _NOTHING:
                yield Row(line.number, key or slug(re.sub(r"\d", "", part)) or part, value)

    def _other(self, line: Line) -> Row:
        """A short unknown key is a mistake. The rest is prose."""
        text = line.text
        if _brief(text):
            key, value = self._opening(text, self.wordy)
            if key in self.keys:
                return Row(line.number, key, value)
            if (named := _LEVELLED.fullmatch(text)) and nearest(named[1], self.keys):
                return Row(line.number, slug(named[1]), "")
        named = re.fullmatch(r"([^:]{1,60}):(.+)", text)
        named = named or re.fullmatch(rf"([^.!?]{{1,60}}?)(?:{_COLUMN})(\S*\d\S*)", text)
        if named and len(slug(named[1]).split("-")) <= 3 and len(named[2].split()) <= 4:
            return Row(line.number, slug(named[1]), named[2])
        return Row(line.number, "", text)

    def _several(self, text: str) -> bool:
        return len(parts := _parts(text)) > 1 and all(self._split(part)[0] for part in parts)

    def _key(self, name: str) -> str:
        return self.names.get(slug(name).replace("-", ""), "")

    def _split(self, text: str) -> tuple[str, str | None]:
        for separator in _SEPARATORS:
            name, *value = re.split(separator, text, maxsplit=1)
            if value and (key := self._key(name)):
                return key, value[0].strip()
        return self._key(text), None

    def _opening(self, text: str, but: Collection[str]) -> tuple[str, str | None]:
        """A key with only a space between it and its value."""
        words = text.split()
        for count in (3, 2, 1):
            if (key := self._key(" ".join(words[:count]))) and key not in but:
                return key, " ".join(words[count:]) or None
        return "", None


def _parts(text: str) -> list[str]:
    return [part for raw in _BETWEEN.split(text) if (part := raw.strip(" ."))]


def _is_heading(line: Line) -> bool:
    return _brief(line.text) and not line.value and bool(line.key or line.children)


def _brief(text: str) -> bool:
    longest = max((len(part.split()) for part in _parts(text)), default=0)
    return longest <= _FEW_WORDS and not text.endswith(tuple('.!?"”'))
