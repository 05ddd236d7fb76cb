"""Gathers a cut's deductions under the questions that they answer."""

from collections.abc import Collection

from msgspec.structs import replace

from solo.case import model, solver
from solo.case.model import Case, Inquiry, Sentence
from solo.script.fields import BadValue
from solo.script.parts import Challenge, Deduction
from solo.script.sentences import Lexicon
from solo.text import slug


def with_inquiries(
    case: Case, parts: dict[str, Deduction], entries: Collection[str], lexicon: Lexicon
) -> Case:
    deductions, inquiries, reader = dict(case.deductions), dict[str, Inquiry](), lexicon.reader
    # A deduction that every cut shares may rest on entries, and words, that only some have.
    within_cut = solver.closure(case, {*entries} - parts.keys()) if parts else {}
    for name, part in parts.items():
        with reader.at(part.line_of("says") if part.says else part.line_of("from")):
            _check_fields(part)
            if not part.ask or name not in within_cut:
                continue
            deduction = deductions[name] = _conclusion(case, part, lexicon)
            earlier = inquiries.get(deduction.inquiry, Inquiry(part.ask, ()))
            inquiries[deduction.inquiry] = Inquiry(earlier.text, (*earlier.deductions, name))
            for other in earlier.deductions:
                _check_alike(deduction.sentence, deductions[other].sentence, parts[other].line)
    case = replace(case, deductions=deductions, inquiries=inquiries)
    # A statement that nothing breaks is true, and misleads nobody.
    false = {c for each in deductions.values() for c in each.rests_on if case.claims[c].broken_by}
    trusting = {n: replace(deductions[n], on_trust=True) for n in solver.fallen_with(case, false)}
    return replace(case, deductions=deductions | trusting)


def challenge_sentence(part: Challenge, lexicon: Lexicon) -> Sentence | None:
    with lexicon.reader.at(part.line_of("says")):
        if part.says and not part.answered_by:
            fix = 'Name the entries that show it in "answered by:".'
            raise BadValue("Nothing backs this sentence, so it could only be guessed.", fix)
        return lexicon.sentence(part) if part.says else None
    return None


def _check_fields(part: Deduction) -> None:
    if not part.says and any(len(route) < 2 for route in part.routes):
        fix = 'Name another, or give it an "ask:" and a "says:".'
        raise BadValue("A deduction comes from two different entries.", fix)
    if not part.ask and (part.says or part.raised is not None or part.struck):
        raise BadValue("This deduction has no question.", 'Add an "ask:" line.')
    if part.near and not part.says:
        raise BadValue('"near:" needs a sentence to be near to.', 'Add a "says:" line.')


def _conclusion(case: Case, part: Deduction, lexicon: Lexicon) -> model.Deduction:
    sentence = lexicon.sentence(part) if part.says else None
    near = []
    for reply in part.near:
        assert sentence
        with lexicon.reader.at(reply.line):
            near.append(lexicon.near(sentence, reply.to, reply.line))
    # What helps to break a claim does not take it on trust.
    trusted = {
        entry
        for route in part.routes
        for entry in route
        if entry in case.claims and not part.stands
        if part.id not in solver.parts_of(case, case.claims[entry].broken_by)
    }
    return replace(
        case.deductions[part.id],
        inquiry=slug(part.ask),
        sentence=sentence,
        near=tuple(near),
        rests_on=frozenset(trusted),
    )


def _check_alike(one: Sentence | None, other: Sentence | None, line: int) -> None:
    def wording(each: Sentence | None) -> object:
        return each and tuple(map(slug, each.frame.pieces))

    if wording(one) != wording(other):
        said = f"The deduction on line {line} answers the same question in another sentence."
        raise BadValue(said, "Let only the words in the blanks differ.")
    first, second = (s and (s.frame.kinds, {*s.frame.choices}) for s in (one, other))
    if first != second:
        said = f"The deduction on line {line} has other kinds of word in this sentence's blanks."
        raise BadValue(said, 'Give a blank one kind of word in both, and both the same "choices".')
    if one and other and {*one.answers} & {*other.answers}:
        raise BadValue(f"The deduction on line {line} takes the same answer to this question.")
