"""How a hero's sheet may be laid out: headings, lists, columns, and several traits to a line."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from solo.script.outline import Line, flattened
from solo.script.sheet_lines import plain_lines, without_properties, without_tables
from solo.text import nearest, slip_for, slug

GROUPS = ("attributes", "characteristics", "traits", "skills", "advantages", "disadvantages")
# What people keep on a sheet for themselves, where the rules have no such field.
PERSONAL = (
    "gear", "equipment", "inventory", "possessions", "items", "kit", "weapons", "cash", "money",
    "notes", "note", "background", "backstory", "history", "bio", "biography", "description",
    "personality", "appearance", "looks", "goals", "motto", "quote", "friends", "family", "home",
    "age", "born", "height", "weight", "hair", "eyes", "sex", "gender", "pronouns", "nationality",
    "alias", "nickname", "real-name", "player", "campaign",
)  # fmt: skip
NOTES = "Notes"
# The key of a line that was a Markdown heading.
HEADING = "#"
# Headings that say nothing themselves.
_LAYOUT = ("stats", "statistics", "abilities", "basics", "sheet", "character", "character-sheet")
_LEVEL = re.compile(r"[+-]?[dD]?\d\d?(?:[dD]\S{0,3})?")
_NOTHING = ("", "none", "n-a", "-", "–", "—")
_COLUMN = r"\t| {2,}"
# Sheets get typed as "Driving: 4", "Driving = 4", "Driving - 4", "Driving  4" and "Driving 4".
_SEPARATORS = (r"\s*[:：=]\**", r"\s+[-–—]+", _COLUMN, r"\s*[-–]?(?=\(?[dD]?\d)")
_BETWEEN = re.compile(r"(?:[,;，、]| and )(?![^()]*\))")
_LEVELLED = re.compile(r"(\D{3,30}?)[\s=–—-]+[dD]?\d\S{0,4}")
_FEW_WORDS = 5


class Row(NamedTuple):
    """Prose has no key, and a name that stands alone has no value. `listed` is one whole item.

    Prose that stood under a heading of the player's own has that as its `title`.
    """

    line: int
    key: str
    value: str | None
    listed: bool = False
    title: str = ""


class Layout:
    """`lists` may have their items below them. `wordy` keys could as well open a sentence.

    The name alone of one of `flags` means yes.
    """

    def __init__(
        self,
        keys: Collection[str],
        lists: Collection[str],
        wordy: Collection[str],
        flags: Collection[str],
        aliases: Mapping[str, str],
    ) -> None:
        self.keys, self.lists, self.wordy, self.flags = keys, lists, wordy, flags
        names = {key: key for key in (*GROUPS, *keys)} | {**aliases}
        self.names = {name.replace("-", ""): key for name, key in names.items()}

    def rows(self, lines: list[Line]) -> Iterator[Row]:
        """All that the lines say. A heading with nothing under it to keep is itself a note."""
        lines = plain_lines(without_properties(lines, self._is_field))
        rows = list(self._rows(list(without_tables(list(flattened(lines)), self._key))))
        titles = {row.title for row in rows if row.value}
        for row in rows:
            if row.key or row.value:
                yield row
            elif row.title not in titles and slug(row.title) not in ("", *_LAYOUT, *PERSONAL):
                yield Row(row.line, "", row.title, title=NOTES)

    def _rows(self, lines: list[Line]) -> Iterator[Row]:
        """`under` is the field or the player's own label that the next lines may belong to."""
        under, first, inside, heading, label = "", False, set[int](), "", ""
        for line in lines:
            key, value = ("", None) if _is_unticked(line) else self._split(line.text)
            if inside:
                belongs = line.number in inside
            else:
                belongs = not key and (line.bullet or not line.gap or (first and _brief(line.text)))
                belongs = belongs or (under in GROUPS and bool(key))
                belongs = belongs and (line.bullet or bool(key) or not _starts_anew(line))
            under, label, first = (under, label, False) if belongs else ("", "", False)
            heading = "" if line.key == HEADING else heading
            if _is_unticked(line):
                yield Row(line.number, "", line.text, title=label or heading or NOTES)
            elif under in self.lists:
                if slug(line.text) not in _NOTHING:
                    yield Row(line.number, under, " ".join(line.text.split()), listed=True)
            elif key in self.lists or (key in GROUPS and key not in self.keys):
                if slug(value or "") not in _NOTHING:
                    listed = [Row(line.number, key, value)]
                    yield from listed if key in self.lists else self._traits(line, value or "")
                inside, label = _numbers(line.children), ""
                under, first = key if inside or not value or value.endswith(",") else "", True
            elif (under and not key and _brief(line.text)) or self._several(line.text):
                yield from self._traits(line, line.text)
            elif key and (value or not self._only_a_word(line, key, label or heading)):
                yield Row(line.number, key, value)
            elif _is_heading(line) and not (label and inside):
                title, inside, under = line.text.rstrip(":： "), _numbers(line.children), ""
                heading, label = (title, "") if line.key == HEADING else (heading, title)
                first = True
                yield Row(line.number, "", "", title=title)
            else:
                yield self._other(line, label or heading)

    def _is_field(self, line: Line) -> bool:
        """Whether a property is a field of the sheet, or a slip for one that has a level."""
        slip = _LEVEL.fullmatch(line.value) and slip_for(line.key, self.keys)
        return bool(self._key(line.key) or slip)

    def _only_a_word(self, line: Line, key: str, title: str) -> bool:
        """Whether a field's bare name is the player's own word, as "Gun" is in a list of gear."""
        return key not in self.flags and (line.key == HEADING or slug(title) in PERSONAL)

    def _traits(self, line: Line, text: str) -> Iterator[Row]:
        """Where only traits belong, anything else is a mistake."""
        for part in _parts(text):
            key, value = self._split(part)
            if not key:
                key, value = self._opening(part, ())
            if slug(part) not in _NOTHING:
                yield Row(line.number, key or slug(re.sub(r"\d", "", part)) or part, value)

    def _other(self, line: Line, title: str) -> Row:
        """A short unknown key is a mistake, unless it is the player's own. The rest is prose."""
        text, personal = line.text, slug(title) in PERSONAL
        prose = Row(line.number, "", text, title=title or (NOTES if line.bullet else ""))
        if _is_personal(line):
            return prose._replace(title=title or NOTES)
        if _brief(text):
            key, value = self._opening(text, self.wordy)
            if key in self.keys and (not personal or _LEVEL.fullmatch(value or "")):
                return Row(line.number, key, value)
        if personal and line.bullet:
            # "Rope: 2" in a list of gear is no slip for "role".
            return prose
        named = _LEVELLED.fullmatch(text)
        if named and _brief(text) and self._resembles(named[1], personal):
            return Row(line.number, slug(named[1]), "")
        named = re.fullmatch(r"([^:]{1,60}):(.+)", text)
        named = named or re.fullmatch(rf"([^.!?]{{1,60}}?)(?:{_COLUMN})(\S*\d\S*)", text)
        if named and len(slug(named[1]).split("-")) <= 3 and len(named[2].split()) <= 4:
            levelled = not personal and _LEVEL.fullmatch(named[2].strip())
            if not title or levelled or self._resembles(named[1], personal):
                return Row(line.number, slug(named[1]), named[2])
        return prose

    def _resembles(self, name: str, closely: bool) -> bool:
        return bool((slip_for if closely else nearest)(name, self.keys))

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


def _numbers(lines: list[Line]) -> set[int]:
    return {line.number for line in flattened(lines)}


def _is_heading(line: Line) -> bool:
    if line.key == HEADING or slug(line.text) in PERSONAL:
        return True
    return _brief(line.text) and not line.value and bool(line.key or line.children)


def _is_personal(line: Line) -> bool:
    return slug(re.split("[:：]", line.text)[0]) in PERSONAL


def _starts_anew(line: Line) -> bool:
    return line.text.endswith(":") or _is_personal(line)


def _is_unticked(line: Line) -> bool:
    return line.bullet and line.escaped


def _brief(text: str) -> bool:
    longest = max((len(part.split()) for part in _parts(text)), default=0)
    return longest <= _FEW_WORDS and not text.endswith(tuple('.!?"”'))
