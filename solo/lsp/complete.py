"""What may be typed at the cursor. The file need not load."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from solo.library.heroes import all_heroes
from solo.library.oracle import IN_SCENE, load_oracle
from solo.lsp.index import Index
from solo.lsp.keys import Scope, scope_of
from solo.problems import FileProblems, Report
from solo.rulebooks import REGISTRY
from solo.script import conditions, effects, slots
from solo.script.fields import GATHERED, Field, split, spoken
from solo.script.kinds import BLOCKS, CARRIED, EFFECTS
from solo.script.outline import Section, make_line, outline
from solo.script.paragraphs import VOICES
from solo.script.parts import ContestScene
from solo.script.sentences import ANY
from solo.text import slug

_HEADING = re.compile(r" {0,3}#{2,6} *(?:([^:]*): *)?(.*)")
_BRACES = re.compile(r"\{(?:if\s(?P<test>[^{}:]*)|(?P<cue>\w+) ?: *(?P<name>[^{}]*)|\w*)\Z", re.I)
_ITEM_STARTS = re.compile(r"(?:[,;，、]|\s(?:and|or|&)\s)\s*")
_TEST_STARTS = re.compile(r"(?i)\(\s*|\b(?:and|or|not)\s+")
# The sorts of name that each type of field takes.
_GROUPS = {
    "person": ("person",), "people": ("person",), "foe": ("person",), "subjects": ("person",),
    "entries": ("entry",), "route": ("entry",), "near entries": ("entry",),
    "scene": ("scene",), "stake": ("stake",), "topics": ("person", "entry", "scene"),
}  # fmt: skip


class Word(NamedTuple):
    text: str
    role: Literal["key", "name", "value"]
    detail: str = ""


class Completion(NamedTuple):
    """Each of the words would replace `typed`, which ends at the cursor."""

    typed: str
    words: list[Word]


_NOTHING = Completion("", [])
# The file less the line being typed stays the same from key to key, so it is loaded only once.
_rest_of_file = lru_cache(maxsize=1)(Index)


def complete(index: Index, offset: int) -> Completion:
    source = index.source
    number = source.line_at(offset)
    typed = source.visible[source.lines(number).start : offset].replace("\xa0", " ")
    if source.in_comment(offset):
        return _NOTHING
    if heading := _HEADING.fullmatch(typed):
        return _heading(index, heading[1], heading[2])
    try:
        # A letter at the cursor makes an empty line count, at its own depth.
        text = f"{source.text[:offset]}x{source.text[offset:]}"
        sections = outline(text, Report(""), fences=True)
    except FileProblems:
        return _NOTHING
    section = next(each for each in reversed(sections) if each.line <= number)
    title = section.level <= 1 and not any(each.line < section.line for each in sections[1:])
    start, end = source.lines(number)
    cursor = _Cursor(index, section, _rest_of_file(source.text[:start] + source.text[end:]))
    if braces := _BRACES.search(typed):
        return cursor.braces(braces)
    if section.line == number or not (title or section.kind in index.vocabulary.kinds):
        return _NOTHING
    return cursor.line(typed.lstrip(), scope_of(section, number, index.vocabulary, title))


def _heading(index: Index, kind: str | None, typed: str) -> Completion:
    if kind is None:
        kinds = (*index.vocabulary.kinds, *CARRIED)
        return _fitting(typed, (Word(f"{spoken(k).title()}: ", "key", "heading") for k in kinds))
    if slug(kind) == "table" and IN_SCENE in typed:
        return _fitting(typed.partition(IN_SCENE)[2], _names(index, "scene"))
    if slug(kind) == "table":
        return _fitting(typed, _tables(index))
    # A cut changes a section by repeating its name, and a clue may not have a heading yet.
    words = _names(index, index.vocabulary.group(slug(kind)))
    return _fitting(typed, (word for word in words if slug(word.text) != slug(typed)))


class _Cursor:
    def __init__(self, index: Index, section: Section, rest: Index) -> None:
        self.rest = rest
        self.index, self.section, self.vocabulary = index, section, index.vocabulary

    def line(self, typed: str, scope: Scope) -> Completion:
        line = make_line(0, typed)
        value = re.split("[:：]", typed, maxsplit=1)[-1].lstrip()
        if line.key in scope.fields:
            return self.field(line.key, scope.fields[line.key], value)
        if line.key:
            return self.step(line.key, value) if scope.steps else _NOTHING
        if scope.continues:
            return self.field(scope.continues, scope.fields[scope.continues], typed)
        keys = [
            Word(f"{spoken(key)}: ", "key", "required" if field.required else "field")
            for key, field in scope.fields.items()
            if key not in scope.given or field.type in GATHERED
        ]
        if scope.steps:
            keys += [*self.step_keys(), *self.speakers()]
        return _NOTHING if line.bullet or line.escaped else _fitting(typed, keys)

    def step_keys(self) -> list[Word]:
        keys = (*EFFECTS, *self.vocabulary.effects, *BLOCKS)
        wanted = (key for key in keys if key != "outcome" or self.outcomes())
        return [Word(f"{spoken(key)}: ", "key", "step") for key in wanted]

    def speakers(self) -> list[Word]:
        people = (s for s in self.index.sections if self.vocabulary.group(s.kind) == "person")
        names = (*map(self.index.names.short, people), *map(str.title, VOICES))
        return [Word(f"{name}: ", "name", "speaker") for name in names if name]

    def outcomes(self) -> list[str]:
        kind = self.vocabulary.kinds.get(self.section.kind)
        return kind.outcomes() if kind and issubclass(kind, ContestScene) else []

    def step(self, key: str, typed: str) -> Completion:
        if key in effects.LISTS:
            return _item(typed, _names(self.index, effects.LISTS[key]))
        if key in self.vocabulary.effects:
            return self.field(key, self.vocabulary.effects[key], typed)
        match key:
            case "go":
                return _fitting(typed, [*_names(self.index, "scene"), *_values([effects.BACK])])
            case "set" | "unset" | "count":
                return _item(typed, self.flags())
            case "roll":
                trait = re.sub(r"(?i)^(?:(?:secret|reversed)[ ,]+)+", "", typed)
                found = _fitting(trait, _values(self.vocabulary.traits, "trait"))
                ways = _values(effects.MANNERS)
                return found if found.words else _fitting(typed.rpartition(" ")[2], ways)
            case "call":
                return _fitting(typed, _values((*self.vocabulary.scenes, effects.CHOOSE)))
            case "outcome":
                return _fitting(typed, _values(self.outcomes()))
            case "if" | "else-if":
                return self.condition(typed)
        return self.passage(typed) if key in BLOCKS else _NOTHING

    def passage(self, typed: str) -> Completion:
        """What follows a key such as `success:` on its own line: a scene, a step or prose."""
        if make_line(0, typed).key:
            return self.line(typed, Scope({}, True, frozenset()))
        return _fitting(typed, [*_names(self.index, "scene"), *self.step_keys()])

    def field(self, key: str, field: Field, typed: str) -> Completion:
        index, cells = self.index, len(re.split("[,;]", typed))
        if field.type in _GROUPS:
            return _item(typed, _names(index, *_GROUPS[field.type]))
        match field.type:
            case "choice" | "choices":
                return _item(typed, _values(field.choices))
            case "yesno":
                return _fitting(typed, _values(("yes", "no")))
            case "delay":
                return _fitting(typed, _values(["never"]))
            case "table":
                return _fitting(typed, _tables(index))
            case "condition":
                return self.condition(typed)
            case "passage" | "outcome":
                return self.passage(typed)
            case "sentence" if blank := re.search(r"\[(?:[^\]]*\|)? *([^\]|]*)\Z", typed):
                return _fitting(blank[1], self.words())
            case "near words":
                return _item(typed, [*self.words(), *_values([ANY])])
            case "sighting":
                kinds = ("person", "place") if cells == 1 else ("place", "time")
                return _item(typed, [word for word in self.words() if word.detail in kinds])
            case "favor":
                subjects = _names(index, *_GROUPS["topics"])
                return _item(typed, _values(self.vocabulary.favors) if cells == 1 else subjects)
            case "move":
                _, *test = re.split(r"(?i)\s(?:if|when)\s+", typed, maxsplit=1)
                places = [word for word in _names(index, "scene") if word.detail == "place"]
                return self.condition(test[0]) if test else _fitting(typed, places)
        return _item(typed, self.free_text(key))

    def free_text(self, key: str) -> list[Word]:
        """The fields that are declared as plain words, and are looked up only later."""
        index = self.index
        match key:
            case "rules":
                return [Word(rules, "value", "rulebook") for rules in REGISTRY]
            case "hero":
                heroes = (hero for hero in all_heroes()[0] if hero.rules == index.rules)
                return [Word(hero.id, "value", hero.name) for hero in heroes]
            case "oracle":
                events = [word for word in _names(index, "scene") if word.detail == "event"]
                return [*_values(("on", "off")), *events]
            case "clears" | "against":
                suspects = [word for word in _names(index, "person") if word.detail == "suspect"]
                return [*suspects, *_choices(index.sections)]
            case "answer":
                return _choices([self.section])
        return []

    def condition(self, typed: str) -> Completion:
        starts = [0, *(found.end() for found in _TEST_STARTS.finditer(typed))]
        # The earliest start first, since a name may hold an "and".
        for start in starts:
            cue, space, name = typed[start:].partition(" ")
            if space and (group := conditions.NAMED_AFTER.get(cue.lower())):
                found = _fitting(name.lstrip(), _names(self.index, group))
                if found.words:
                    return found
        last, rules = typed[starts[-1] :], self.vocabulary
        words = [*_values(conditions.WORDS, "condition"), *self.flags()]
        return _fitting(last, words + _values(rules.facts, "fact") + _values(rules.traits, "trait"))

    def braces(self, found: re.Match[str]) -> Completion:
        if found["test"] is not None:
            return self.condition(found["test"].lstrip())
        match (found["cue"] or "").lower():
            case "":
                opening = [Word(f"{word}: ", "key") for word in slots.WITH_A_NAME]
                return _fitting(found[0][1:], [*_values(slots.ALONE), *opening, Word("if ", "key")])
            case "name":
                return _fitting(found["name"], _names(self.index, "person", "scene"))
            case "count":
                return _fitting(found["name"], self.flags())
            case "table" | "same":
                return _fitting(found["name"], _tables(self.index))
        return _NOTHING

    def flags(self) -> list[Word]:
        found = sorted(m for m in self.rest.mentions if m.group == "flag" and m.defines)
        words = {mention.id: mention.written for mention in reversed(found)}
        return [Word(word, "name", "flag") for word in sorted(words.values())]

    def words(self) -> list[Word]:
        """What can fill a blank, in any cut."""
        places = [word for word in _names(self.index, "scene") if word.detail == "place"]
        people = [word._replace(detail="person") for word in _names(self.index, "person")]
        cuts = self.rest.script.cuts.values() if self.rest.script else ()
        given = (word for cut in cuts for words in cut.words.values() for word in words)
        return [*people, *places, *(Word(word.label, "value", word.kind) for word in given)]


def _names(index: Index, *groups: str) -> list[Word]:
    kinds = {(index.vocabulary.group(s.kind), slug(s.name)): s.kind for s in index.sections}
    return [
        Word(name, "name", spoken(kinds.get((group, key), group)))
        for group in groups
        for key, name in index.names.known[group].items()
    ]


def _tables(index: Index) -> list[Word]:
    own = [section.name for section in index.sections if section.kind == "table"]
    stock = [table.name for table in load_oracle(index.rules).tables.values()]
    return [Word(name, "name", "table") for name in (*own, *stock) if IN_SCENE not in name]


def _choices(sections: list[Section]) -> list[Word]:
    lines = (line for each in sections for line in each.lines if line.key == "choices")
    return [Word(text, "value", "choice") for line in lines for text in split(line.value)]


def _values(ids: Iterable[str], detail: str = "") -> list[Word]:
    return [Word(spoken(each), "value", detail) for each in ids]


def _item(typed: str, words: list[Word]) -> Completion:
    """The last item of a list. The longest is tried first, since a name may hold a comma."""
    *earlier, last = [0, *(found.end() for found in _ITEM_STARTS.finditer(typed))]
    for piece in (typed[start:] for start in earlier):
        if whole := [word for word in words if word.text.casefold().startswith(piece.casefold())]:
            return _fitting(piece, whole)
    return _fitting(typed[last:], words)


def _fitting(typed: str, words: Iterable[Word]) -> Completion:
    """The words that start as typed, and then the names with a later word that does."""
    wanted = slug(typed) + ("-" if typed.strip() and not typed[-1].isalnum() else "")
    unique: dict[str, Word] = {}
    for word in words:
        unique.setdefault(word.text.casefold(), word)
    first, later = [], []
    for word in unique.values():
        if slug(word.text).startswith(wanted):
            first.append(word)
        elif word.role != "key" and f"-{wanted}" in slug(word.text):
            later.append(word)
    return Completion(typed, first + later)
