"""Builds a cut's case from its entries, questions and challenges."""

from collections.abc import Collection, Iterator

from solo.case import model
from solo.case.model import ASKED, WHO, Case
from solo.markup.read import unmarked
from solo.problems import did_you_mean
from solo.script.fields import BadValue
from solo.script.inquiries import challenge_sentence, with_inquiries
from solo.script.parts import (
    Account,
    Challenge,
    Claim,
    Clue,
    Deduction,
    Entry,
    Part,
    Place,
    Question,
    Statement,
    Suspect,
    of_kind,
)
from solo.script.passages import Reader
from solo.script.sentences import Lexicon
from solo.script.steps import Branch, Do, Notice, Passage, Prose, Roll
from solo.text import slip_for, slug

# Enough to catch a slip, without slowing a huge file.
MOST_COMPARED = 200


def unwritten_clues(parts: list[Part], entries: dict[str, Entry], reader: Reader) -> None:
    """Adds each clue that has no heading. Its note is the prose that gives it."""
    compared = 0
    for part in parts:
        about = part.about if isinstance(part, Place | Entry) else ()
        passages = [(passage, about) for passage in part.own_passages()]
        passages += [(p, c.about or about) for c in part.choices for p in (c.body, c.wrong)]
        for passage, subjects in passages:
            for given, prose in _given(passage):
                if given.name not in entries:
                    name = reader.names.known["entry"][given.name]
                    if (compared := compared + 1) <= MOST_COMPARED:
                        _doubt_new_clue(name, given.line, entries, reader)
                    entries[given.name] = Clue(
                        id=given.name,
                        kind="clue",
                        name=unmarked(name),
                        line=given.line,
                        body=prose,
                        about=subjects,
                        unwritten=True,
                    )


def _doubt_new_clue(name: str, line: int, entries: dict[str, Entry], reader: Reader) -> None:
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


def build_case(
    parts: list[Part], entries: Collection[str], lexicon: Lexicon, reader: Reader, line: int
) -> Case:
    questions = _questions(parts, reader, line)
    known = {name: text for question in questions for name, text in question.choices.items()}

    def answers(part: Part, key: str, names: tuple[str, ...]) -> tuple[str, ...]:
        found = []
        for name in names:
            with reader.at(part.line):
                reader.names.lines = part.lines_of(key)
                found.append(reader.names.first_of(("person",), name) or slug(name))
                if found[-1] not in known and found[-1] not in reader.names.known["person"]:
                    said = f'"{key}:" names "{name}", which is no suspect or answer.'
                    raise BadValue(said, did_you_mean(name, known.values()))
        return tuple(found)

    challenges = list(of_kind(Challenge, parts).values())
    if challenges and not questions:
        fix = 'Add a "guilty:" line under the title.'
        reader.report.error(challenges[0].line, "There is no case to challenge.", fix)
    case = Case(
        {
            name: model.Deduction(part.routes, answers(part, "clears", part.clears))
            for name, part in of_kind(Deduction, parts).items()
        },
        {
            name: model.Claim(p.broken_by, p.by, p.account if isinstance(p, Statement) else "")
            for name, p in of_kind(Claim, parts).items()
        },
        tuple(
            model.Challenge(
                p.id,
                p.answered_by,
                answers(p, "against", p.against),
                challenge_sentence(p, lexicon),
            )
            for p in challenges
        ),
        tuple(questions),
        accounts={name: part.statements for name, part in of_kind(Account, parts).items()},
    )
    return with_inquiries(case, of_kind(Deduction, parts), entries, lexicon)


def _questions(parts: list[Part], reader: Reader, line: int) -> list[model.Question]:
    questions = []
    if reader.guilty:
        suspects = {who: part.name for who, part in of_kind(Suspect, parts).items()}
        if reader.guilty not in suspects:
            fix = 'Give them a "## Suspect:" heading.'
            reader.report.error(line, "The guilty party is not a suspect.", fix)
        questions.append(model.Question(WHO, "Whom do you accuse?", suspects, reader.guilty))
    for part in of_kind(Question, parts).values():
        choices, answer = {slug(name): name for name in part.answers}, slug(part.answer or "")
        # A choice that is someone's whole name is the one that "clears:" means by that person.
        reader.names.lines = part.lines_of("choices", "answer")
        for name in (*part.answers, part.answer or ""):
            if slug(name) in reader.names.known["person"]:
                reader.names.note("person", slug(name), name)
        if answer and answer not in choices:
            fix = did_you_mean(answer, choices.values())
            reader.report.error(part.line, "The answer is not among the choices.", fix)
        questions.append(model.Question(ASKED + part.id, part.name, choices, answer))
    return questions
