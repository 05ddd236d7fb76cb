"""Builds a cut's case from its entries, questions and challenges."""

from collections.abc import Iterator

from solo.case.model import ASKED, WHO, Case, Challenge, Claim, Deduction, Question
from solo.markup.read import unmarked
from solo.problems import did_you_mean
from solo.script.fields import BadValue, defaults
from solo.script.kinds import ENTRIES
from solo.script.model import (
    Branch,
    Do,
    Notice,
    Part,
    Passage,
    Prose,
    Roll,
    field_passages,
)
from solo.script.parts import LATE_MINUTES
from solo.script.passages import Reader
from solo.text import slip_for, slug

# Enough to catch a slip, without slowing a huge file.
MOST_COMPARED = 200


def unwritten_clues(parts: list[Part], entries: dict[str, Part], reader: Reader) -> None:
    """Adds each clue that has no heading. Its note is the prose that gives it."""
    compared = 0
    for part in parts:
        about = part.fields.get("about") or ()
        passages = [(passage, about) for passage in (part.body, *field_passages(part).values())]
        passages += [(choice.body, choice.about or about) for choice in part.choices]
        for passage, subjects in passages:
            for given, prose in _given(passage):
                if given.name not in entries:
                    fields = defaults(ENTRIES["clue"])
                    fields |= {"about": subjects, "late": LATE_MINUTES, "unwritten": True}
                    name = reader.names.known["entry"][given.name]
                    if (compared := compared + 1) <= MOST_COMPARED:
                        _doubt_new_clue(name, given.line, entries, reader)
                    part = Part(given.name, "clue", unmarked(name), given.line, fields, prose)
                    entries[given.name] = part


def _doubt_new_clue(name: str, line: int, entries: dict[str, Part], reader: Reader) -> None:
    said = f'"{name}" has no heading, so it is a new clue.'
    if meant := slip_for(name, (entry.name for entry in entries.values())):
        reader.report.warn(line, said, f'Did you mean "{meant}"?')
    for piece in reader.names.unknown_among_known("entry", name):
        fix = did_you_mean(piece, (entry.name for entry in entries.values()))
        reader.report.warn(line, said, fix or f'Give "{piece}" a "clue:" line of its own.')


def _given(passage: Passage) -> Iterator[tuple[Do, Passage]]:
    prose = tuple(step for step in passage if isinstance(step, Prose))
    for step in passage:
        if isinstance(step, Do) and step.verb == "clue":
            yield step, prose
        elif isinstance(step, Roll):
            yield from (*_given(step.success), *_given(step.failure))
        elif isinstance(step, Branch):
            yield from (*_given(step.then), *_given(step.otherwise))
        elif isinstance(step, Notice):
            yield from _given(step.found)


def build_case(parts: list[Part], reader: Reader, line: int) -> Case:
    def of(kind: str) -> list[Part]:
        return [part for part in parts if part.kind == kind]

    questions = []
    if reader.guilty:
        suspects = {part.id: part.name for part in of("suspect")}
        if reader.guilty not in suspects:
            fix = 'Give them a "## Suspect:" heading.'
            reader.report.error(line, "The guilty party is not a suspect.", fix)
        questions.append(Question(WHO, "Whom do you accuse?", suspects, reader.guilty))
    for part in of("question"):
        choices = {slug(name): name for name in part["choices"]}
        answer = slug(part["answer"] or "")
        if answer and answer not in choices:
            fix = did_you_mean(answer, choices.values())
            reader.report.error(part.line, "The answer is not among the choices.", fix)
        questions.append(Question(ASKED + part.id, part.name, choices, answer))
    known = {name: text for question in questions for name, text in question.choices.items()}

    def answers(part: Part, key: str) -> tuple[str, ...]:
        found = []
        for name in part[key]:
            with reader.at(part.line):
                found.append(reader.names.find("person", name) or slug(name))
                if found[-1] not in known and found[-1] not in reader.names.known["person"]:
                    said = f'"{key}:" names "{name}", which is no suspect or answer.'
                    raise BadValue(said, did_you_mean(name, known.values()))
        return tuple(found)

    if of("challenge") and not questions:
        fix = 'Add a "guilty:" line under the title.'
        reader.report.error(of("challenge")[0].line, "There is no case to challenge.", fix)
    return Case(
        {p.id: Deduction(p["from"], answers(p, "clears")) for p in of("deduction")},
        {p.id: Claim(p["broken-by"], p["by"]) for p in of("claim")},
        tuple(Challenge(p.id, p["answered-by"], answers(p, "against")) for p in of("challenge")),
        tuple(questions),
    )
