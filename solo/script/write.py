"""Parts, put back into an author's words. What is written here loads as the same parts."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from solo.script.episode import Episode
from solo.script.fields import ONE_A_LINE, Field, fields_of, spoken
from solo.script.kinds import CHOICE
from solo.script.outline import NUMBERED, make_line
from solo.script.parts import Account, Clue, Part, Person, Statement
from solo.script.steps import (
    Branch,
    Choice,
    Condition,
    Do,
    Either,
    Join,
    Notice,
    Passage,
    Prose,
    Reply,
    Roll,
    Step,
    Text,
    once_by_default,
)
from solo.text import span, time_of_day

INDENT = "  "

_MARK = re.compile(r"([*_`~\\])")
_NAMING = {"go": "scene", "clue": "entry", "meet": "person", "arrest": "person"}
_NAMING |= {"escape": "person", "win": "stake", "lose": "stake"}
_ASKING = {"has": "entry", "broke": "entry", "seen": "scene", "won": "stake", "lost": "stake"}


def write_episode(episode: Episode) -> str:
    """One cut, as a file of its own. Tables and heroes that it carried are not parts of it."""
    writer = Writer(episode)
    parts = [part for part in episode.parts() if not (isinstance(part, Clue) and part.unwritten)]
    parts = [part for part in parts if not isinstance(part, Statement)]
    written = [writer.part(part) for part in (episode.header, *parts)]
    return "\n".join([*written, *(f"## Clue: {name}\nonly: never\n" for name in writer.absent)])


class Writer:
    """Ids are written as the names that they have in this episode."""

    def __init__(self, episode: Episode) -> None:
        self.episode = episode
        # Entries that have been named, but belong to other cuts.
        self.absent: dict[str, None] = {}

    def part(self, part: Part) -> str:
        heading = f"## {spoken(part.kind).capitalize()}: " if part.kind else "# "
        lines = [heading + _literal(part.name)]
        for owner in (part, part.stats) if isinstance(part, Person) else (part,):
            lines += self._fields(owner)
        lines += ["", *self.passage(part.body, 0)] if part.body else []
        for choice in part.choices:
            lines += ["", f"- {self.text(choice.label)}", *_indented(self._choice(part, choice))]
        for name in part.statements if isinstance(part, Account) else ():
            statement = self.episode.entries[name]
            under = chain(self._fields(replace(statement, by="")), self.passage(statement.body, 0))
            lines += ["", f"- {_literal(statement.name)}", *_indented(under)]
        return "\n".join(lines) + "\n"

    def passage(self, passage: Passage, depth: int) -> Iterator[str]:
        """`depth` is how far in it stands, which settles the contest between two `go:` lines."""
        for index, step in enumerate(passage):
            if index and isinstance(step, Prose):
                yield ""
            yield from self._step(step, depth)

    def condition(self, condition: Condition) -> str:
        if isinstance(condition, bool):
            return "always" if condition else "never"
        if isinstance(condition, Join):
            words = [(self.condition(part), part) for part in condition.parts]
            said = [f"({w})" if isinstance(p, Join) and p.word != "not" else w for w, p in words]
            return f"not {said[0]}" if condition.word == "not" else f" {condition.word} ".join(said)
        name, compare, number = condition.name, condition.compare, condition.number
        if condition.kind == "time":
            return f"{'before' if compare == '<' else 'after'} {self._moment(number)}"
        if condition.kind != "level":
            return f"{condition.kind} {self._name(_ASKING.get(condition.kind, 'person'), name)}"
        return (
            spoken(name) if (compare, number) == (">", 0) else f"{spoken(name)} {compare} {number}"
        )

    def text(self, text: Text) -> str:
        def either(piece: Either) -> str:
            otherwise = f" | {piece.otherwise}" if piece.otherwise else ""
            return f"{{if {self.condition(piece.condition)}: {piece.then}{otherwise}}}"

        return "".join(piece if isinstance(piece, str) else either(piece) for piece in text)

    def effect(self, step: Do) -> str:
        verb, name, number = step.verb, step.name, step.number
        if verb in _NAMING:
            return f"{verb}: {self._name(_NAMING[verb], name) or 'back'}"
        if verb == "call" and number:
            return f"call: {spoken(name)} on wheels"
        if verb == "set":
            return f"{'set' if number else 'unset'}: {spoken(name)}"
        if isinstance(number, bool):
            return f"{spoken(verb)}: {'yes' if number else 'no'}"
        amount = f"{number:+}" if verb == "count" or not name else ""
        return f"{spoken(verb)}: {f'{spoken(name)} {amount}'.strip()}"

    def _fields(self, owner: Struct) -> Iterator[str]:
        for key, field in fields_of(type(owner)).items():
            value = getattr(owner, field.attribute)
            if owner is self.episode.header and key == "guilty":
                value = self.episode.case.culprit
            usual = owner.name if isinstance(owner, Person) and key == "short" else field.default
            if field.required or value != usual:
                yield from self._field(key, field, value)

    def _field(self, key: str, field: Field, value: Any) -> Iterator[str]:
        if field.type in ("passage", "outcome"):
            yield from self._under(f"{spoken(key)}:", value, 1)
        else:
            for each in value if field.type in ONE_A_LINE else (value,):
                yield f"{spoken(key)}: {self._value(field, each)}"
                if isinstance(each, Reply):
                    yield from _indented(self.passage(each.body, 1))

    def _value(self, field: Field, value: Any) -> str:
        match field.type:
            case "condition":
                return self.condition(value)
            case "yesno":
                return "yes" if value else "no"
            case "minutes" | "delay":
                return "never" if value is None else span(value)
            case "time":
                return self._moment(value)
            case "favor":
                return f"{spoken(value.service)}, {spoken(value.subject)}"
            case "person" | "scene" | "stake":
                return self._name(field.type, value)
            case "people" | "foe" | "subjects":
                return ", ".join(self._name("person", who) for who in value)
            case "entries" | "route" | "near entries":
                names = value.to if isinstance(value, Reply) else value
                return ", ".join(self._name("entry", name) for name in names)
            case "list" | "choices" | "words" | "near words":
                return ", ".join(map(_literal, value.to if isinstance(value, Reply) else value))
            case "topics":
                return ", ".join(map(spoken, value))
            case "sentence":
                return str(value)
            case "sighting":
                cells = self._name("person", value.who), value.where, " to ".join(value.when)
                return _literal(", ".join(filter(None, cells)))
            case "move":
                return f"{self._name('scene', value.place)} if {self.condition(value.condition)}"
        return _literal(str(value))

    def _choice(self, part: Part, choice: Choice) -> Iterator[str]:
        once = None if choice.once == once_by_default(part.kind, choice.body) else choice.once
        values = choice.condition, once, choice.minutes, choice.about, choice.risk, choice.shown
        asking = choice.asked, choice.typed, choice.revealed_by, choice.wrong, choice.aka
        for (key, field), value in zip(CHOICE.items(), values + asking, strict=True):
            if value not in (field.default, ()):
                yield from self._field(key, field, value)
        yield from self.passage(choice.body, 1)

    def _step(self, step: Step, depth: int) -> Iterator[str]:
        if isinstance(step, Prose):
            yield from self._prose(step)
        elif isinstance(step, Do) and step.verb == "go" and step.number > depth:
            # It stood under an `if:` that the cut has settled.
            yield from self._under("if: always", (step,), depth + 1)
        elif isinstance(step, Do):
            yield self.effect(step)
        elif isinstance(step, Notice):
            yield from self._under("notice:", step.found, depth + 1)
        elif isinstance(step, Branch):
            then = step.then or (Prose(0, ("",)),)
            yield from self._under(f"if: {self.condition(step.condition)}", then, depth + 1)
            yield from self._under("else:", step.otherwise, depth + 1)
        elif isinstance(step, Roll):
            check = step.check
            words = [spoken(check.trait), f"{check.modifier:+}" if check.modifier else ""]
            words += [word for word in ("secret", "reversed") if getattr(check, word)]
            yield f"roll: {' '.join(filter(None, words))}"
            yield from self._under("success:", step.success, depth + 1)
            yield from self._under("failure:", step.failure, depth + 1)

    def _prose(self, step: Prose) -> Iterator[str]:
        words = self.text(step.text)
        if step.block:
            yield from words.split("\n")
        elif person := self.episode.cast.get(step.speaker):
            yield f"{person.short}: {words}"
        elif step.speaker:
            yield f"{step.speaker.capitalize()}: {words}"
        else:
            line = make_line(0, words)
            odd = line.key or line.bullet or NUMBERED.match(words) or words[:1] in ("#", ">", "|")
            yield f"\\{words}" if odd and words[0] not in "*_`~[\\" else words

    def _under(self, head: str, passage: Passage, depth: int) -> Iterator[str]:
        if passage:
            yield head
            yield from _indented(self.passage(passage, depth))

    def _name(self, group: str, name: str) -> str:
        """A part's name or, if that has a sign which a condition would trip on, its id."""
        episode = self.episode
        groups: dict[str, Mapping[str, Part]]
        groups = {"scene": episode.scenes, "person": episode.cast, "entry": episode.entries}
        groups["stake"] = episode.stakes
        found = groups[group].get(name)
        if not found:
            if group == "entry":
                self.absent[name] = None
            return name
        odd = isinstance(found, Statement) or re.search(r"[:|{}()<>=*_`]", found.name)
        return spoken(name) if odd else found.name

    def _moment(self, minutes: int) -> str:
        return time_of_day(self.episode.clock + minutes) if minutes < 1440 else span(minutes)


def _indented(lines: Iterator[str]) -> Iterator[str]:
    return (INDENT + line if line else "" for line in lines)


def _literal(text: str) -> str:
    return _MARK.sub(r"\\\1", text)
