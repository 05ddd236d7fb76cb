"""Completing a sentence: "answer 1 Ana, hatch", the sentence itself, or words at a blank."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice, takewhile

from solo.commands import describe
from solo.commands.blank_words import as_clock, picks_for, suggested
from solo.commands.english import (
    Clause,
    clause_of,
    english,
    is_question,
    telling,
    terms_in,
    words_in,
)
from solo.commands.matching import (
    EXACT,
    NEAR,
    Found,
    Thing,
    described,
    find,
    words_of,
)
from solo.commands.scope import Parsed, Query, Scope, decide, meaning
from solo.engine import inquiries
from solo.engine.actions import Action, Conclude
from solo.engine.events import Event
from solo.engine.offers import AnyOffer, Candidate, Slot
from solo.engine.view import Question
from solo.present.options import Confirm, Option
from solo.text import counted, listed

_VAGUE = re.compile(r"(?i)(?:the|a|that|my) (?:questions?|one)( about .+)?|it(?: through| over)?")
_OTHER_BUSINESS = frozenset(("connect", "show", "ask", "accuse"))
LONGEST_WORD, LONGEST_SENTENCE = 6, 40


def answer(scope: Scope, clause: Clause) -> Parsed | None:
    questions, text = scope.view.questions, clause.rest
    waiting = [q for q in questions if not q.answered and scope.offer(Conclude(q.id))]
    if not questions:
        return describe.notes(scope.view, scope.menu) if clause.text == "think" else None
    vague = _VAGUE.fullmatch(text)
    if not text or vague:
        things = (Thing(question, question.text) for question in waiting)
        waiting = (vague and described(vague[1] or "", things, least=1).values) or waiting
        ways = [meaning(Conclude(question.id), question.text) for question in waiting]
        return decide(Found(ways, EXACT), "Which question?") or _board(scope)
    if named := _question_named(scope, text):
        return _complete(scope, *named)
    if is_question(text) and (asked := described(text, (Thing(q, q.text) for q in questions))).sure:
        return _complete(scope, asked.values[0], "")
    offered = waiting or [q for q in questions if scope.offer(Conclude(q.id))]
    tries = [_complete(scope, question, text) for question in offered]
    whole = [each for each in tries if not isinstance(each, Query)]
    if len(whole) == 1:
        return whole[0]
    # "Answer the door" is no answer to a question.
    if clause.verb != "answer" or (text.casefold().startswith("the ") and "," not in text):
        return None
    if len(tries) == 1:
        return tries[0]
    if not tries:
        return Query('No question is ready to answer. Type "questions" to see them.')
    numbers = [f"{questions.index(question) + 1}. {question.text}" for question in offered]
    return Query(f'Say which question, as in "answer 1 {text}". {" ".join(numbers)}')


def whole_sentence(scope: Scope, line: str) -> Parsed | None:
    """A question's sentence, typed out with its blanks filled."""
    said, fits = {*words_in(line)}, []
    for question in scope.view.questions:
        offer = scope.offer(Conclude(question.id))
        if offer and (slot := offer.slot(offer.action)) and slot.filling:
            fixed = {*words_in(" ".join(slot.filling.frame.pieces))}
            telling_words = fixed - english().filler
            if telling_words and 2 * len(telling_words & said) >= len(telling_words):
                readings = _readings(scope, offer, offer.action, as_clock(line).split())
                rank = len(fixed & said) / len(fixed), not question.answered
                fits += [(rank, question, action) for action in islice(readings, 1)]
    # Several questions may have the same sentence, each about another person.
    best = [fit for fit in fits if fit[0] == max(rank for rank, _, _ in fits)]
    if len(best) > 1:
        options = [Option(step=Confirm(action), id=q.id, label=q.text) for _, q, action in best]
        return Query("Which question does that answer?", options)
    if not best:
        return None
    # With its parts in another order, a word may have gone into the wrong blank.
    _, question, action = best[0]
    order = [word for word in dict.fromkeys(words_in(question.sentence or "")) if word in said]
    typed = [word for word in dict.fromkeys(words_in(line)) if word in order]
    return Confirm(action) if _telling(typed) == _telling(order) else action


def _telling(words: list[str]) -> list[str]:
    return [word for word in words if telling(word)]


def theory(scope: Scope, line: str, avowed: bool) -> Parsed | None:
    """An answer in the player's own words. It is read back, since they may have another sense."""
    theories = []
    for question in scope.view.questions if len(line.split()) > 2 else ():
        if question.answered or not (offer := scope.offer(Conclude(question.id))):
            continue
        given = _given(scope, offer, offer.action, line)
        filled = [picks[0].label for picks in given if len(picks) == 1]
        asked, used = words_of(question.text, question.sentence or ""), words_of(*filled)
        shared = sum(
            asked.doubt(term) in (EXACT, NEAR) for term in telling(line) if used.doubt(term) is None
        )
        whole = bool(given) and len(filled) == len(given)
        if whole or (filled and (avowed or shared or sum(map(bool, given)) > 1)):
            behind = words_of(*scope.evidence_for(question))
            backed = sum(behind.doubt(term) == EXACT for term in telling(line))
            theories.append(((len(filled) + 2 * shared + backed, whole), offer, given))
    if not theories:
        return None
    _, offer, given = max(theories, key=lambda each: each[0])
    return _completed(offer, offer.action, given)


def theory_of(scope: Scope, question: str, line: str) -> Parsed:
    """A line that is known to be about this question."""
    if offer := scope.offer(Conclude(question)):
        return (
            _completed(offer, offer.action, _given(scope, offer, offer.action, line))
            or offer.action
        )
    asked = scope.turn.episode.case.inquiries[question]
    how = "by putting two entries together" if inquiries.within_reach(scope.turn, question) else ""
    said = f"It is answered {how}." if how else "Your notebook cannot settle it yet, either way."
    return [Event("aside", f"That bears on an open question. {asked.text} {said}")]


def at_a_blank(scope: Scope, line: str) -> Parsed | None:
    """Words for the blank that is open, and for those after it."""
    action = scope.pending
    if not (action and scope.menu.filling and (offer := scope.offer(action.blank()))):
        return None
    clause = clause_of(line)
    if clause.kinds & _OTHER_BUSINESS and len(telling(clause.rest)) > 2 and "," not in line:
        return None
    filled = _fill(scope, offer, action, line)
    if isinstance(filled, Query) and (mended := _corrected(scope, offer, action, line)):
        return mended
    other = clause.verb and "," not in line
    if isinstance(filled, Query) and (other or not offer.slot(action)):
        return None
    if isinstance(filled, Query):
        return _loosely(scope, offer, action, line, filled)
    given = _given(scope, offer, action, line) if "," not in line else []
    return (any(given[1:]) and _completed(offer, action, given)) or filled


def _corrected(scope: Scope, offer: AnyOffer, action: Action, line: str) -> Parsed | None:
    """As in "no, the hatch", or the whole answer over again. It keeps as many words as it can."""
    text = re.sub(r"(?i)^(no|sorry|i meant?|wait)\b\W*", "", line)
    assert scope.menu.filling
    for undone in range(1, len(scope.menu.filling.words) + 1):
        start, _ = offer.fill(offer.action, action.picks[:-undone])
        given = _given(scope, offer, start, text)
        if given and all(len(picks) == 1 for picks in given):
            return _completed(offer, start, given)
    return None


def _loosely(scope: Scope, offer: AnyOffer, action: Action, text: str, fault: Query) -> Parsed:
    """A list with a word that fits no blank is told so. Any other text gives what it can."""
    given = _given(scope, offer, action, text)
    whole = bool(given) and all(len(picks) == 1 for picks in given)
    listed_out = "," in text and not (whole and text.count(",") < len(given))
    return fault if listed_out else _completed(offer, action, given) or fault


def _board(scope: Scope) -> Parsed:
    return describe.questions(scope.view, scope.menu)


def _question_named(scope: Scope, text: str) -> tuple[Question, str] | None:
    """The question that the text opens with, by its id, its number or its words, and the rest."""
    questions, words = (
        scope.view.questions,
        re.sub(r"(?i)^question\s|\squestion$", "", text).split(),
    )
    for number, question in enumerate(questions, 1):
        if words[0].rstrip(".,:)").casefold() in (question.id, str(number)):
            return question, " ".join(words[1:])
    things = [Thing(question, question.text) for question in questions]
    for count in range(min(len(words), LONGEST_SENTENCE), 0, -1):
        name, rest = " ".join(words[:count]), " ".join(words[count:])
        found = find(name, things)
        if found.sure and found.doubt <= NEAR and not name.endswith(","):
            question = found.values[0]
            # A question may name the very person who is its answer.
            words_too = [Thing(word, word) for blank in question.blanks for word in blank.words]
            said = words_of(name)
            most = sum(said.doubt(term) == EXACT for term in terms_in(question.text)) > 2
            if name[-1] in "?:" or most or not find(words[count - 1], words_too).sure:
                return question, rest if telling(rest) else ""
    return None


def _complete(scope: Scope, question: Question, text: str) -> Parsed:
    if not (offer := scope.offer(Conclude(question.id))):
        why = "by putting two entries together" if question.ready and not question.sentence else ""
        return Query(f"That is answered {why}." if why else "You cannot answer that just now.")
    filled = _fill(scope, offer, offer.action, text) if text else offer.action
    if isinstance(filled, Query):
        # Other words than the sentence's own may change its sense, so it is read back first.
        return _loosely(scope, offer, offer.action, text, filled)
    return filled if offer.slot(filled) else Confirm(filled)


def _fill(scope: Scope, offer: AnyOffer, action: Action, text: str) -> Action | Query:
    """As many blanks as the text has words for."""
    if whole := next(_readings(scope, offer, action, as_clock(text).split()), None):
        return whole
    for count, word in enumerate(filter(None, map(str.strip, text.split(",")))):
        slot = offer.slot(action)
        if not (slot and slot.filling):
            return Query(f'"{word}" is too many: there is room for {counted(count, "word")}.')
        picks = picks_for(scope, word, slot)
        if len(picks) != 1:
            kind = slot.filling.frame.kinds[len(slot.filling.words)]
            could = listed([each.label for each in picks or slot.candidates], "or")
            fault = "could be more than one" if picks else "is not a"
            said = f'"{word}" {fault} {kind} that you have met. Name {could}.'
            return Query(said, so_far=action if count else None)
        action = action.filled(slot.field, picks[0].id)
    return action


def _given(scope: Scope, offer: AnyOffer, action: Action, text: str) -> list[list[Candidate]]:
    """For each blank that is left, what the text may give for it, in whatever order it comes."""
    words, given = as_clock(text).split(), list[list[Candidate]]()
    first = offer.slot(action)
    frame = " ".join(first.filling.frame.pieces) if first and first.filling else ""
    # A denial is no answer, unless the sentence is one.
    negations = english().negations
    denial = {*words_in(frame)} & (negations | {"no", "nothing", "nobody"})
    verdict = bool(first and first.filling and "choice" in first.filling.frame.kinds)
    if len(words) > LONGEST_SENTENCE or (negations & {*words_in(text)} and not (denial or verdict)):
        return []
    free, after = set(range(len(words))), 0
    while (slot := offer.slot(action)) and slot.filling:
        fixed = {*words_in(" ".join(slot.filling.frame.pieces))}
        spans = [
            span
            for start in (*range(after, len(words)), *range(after))
            for end in range(min(len(words), start + LONGEST_WORD), start, -1)
            if free.issuperset(span := range(start, end))
            if {*words_in(" ".join(words[start:end]))} - fixed
        ]
        named = (
            (picks_for(scope, " ".join(words[s.start : s.stop]), slot, False), s) for s in spans
        )
        nothing = list[Candidate](), range(after, after)
        found = [(picks, span) for picks, span in named if picks and picks not in given]
        if slot.filling.frame.kinds[len(slot.filling.words)] == "thing":
            # In "Al was the heron", the heron is the question's own word.
            asked = words_of(slot.filling.question).stems
            found = [each for each in found if not words_of(each[0][0].label).stems <= asked]
        picks, span = min(found, key=partial(_doubt, words, slot), default=nothing)
        # "The dock at 9:40" names the dock too, but its last words are another blank's.
        while span[1:] and (picks, span[:-1]) in found:
            span = span[:-1]
        picks = picks or suggested(scope, " ".join(words[n] for n in sorted(free)), slot, text)
        free, after = free - {*span}, span.stop
        given.append(picks)
        if len(slot.filling.words) + 1 == len(slot.filling.frame.kinds):
            break
        action = action.filled(slot.field, (picks or slot.candidates)[0].id)
    return given


def _doubt(words: list[str], slot: Slot, found: tuple[list[Candidate], range]) -> tuple[bool, ...]:
    """In "Al's call was meant for Bo", the blank after "meant for" is Bo's and not Al's."""
    assert slot.filling
    (picks, span), filling = found, slot.filling
    lead = words_in(filling.frame.pieces[len(filling.words)])[-1:]
    before = words_in(" ".join(words[: span.start]))
    follows = [word for word in before if word not in ("the", "a")][-1:] == lead
    asked = {*words_in(" ".join(words[span.start : span.stop]))} <= {*words_in(filling.question)}
    return len(picks) > 1, not follows, asked


def _completed(offer: AnyOffer, action: Action, given: list[list[Candidate]]) -> Parsed | None:
    """The sentence as far as it is given. A gap is asked about, and the words after it are kept."""

    def filled(action: Action, rest: list[list[Candidate]]) -> Action:
        for picks in takewhile(lambda picks: len(picks) == 1, rest):
            action = offer.fill(action, [picks[0].id])[0]
        return action

    if not any(given):
        return None
    action = filled(action, given)
    gap = next((n for n, picks in enumerate(given) if len(picks) != 1), len(given))
    if not any(given[gap:]) or not (slot := offer.slot(action)):
        return action
    meanings = [
        meaning(filled(action, [[each], *given[gap + 1 :]]), each.label)
        for each in given[gap] or slot.candidates
    ]
    return Query(f"{slot.filling} What goes in the next blank?", meanings, so_far=action)


def _readings(
    scope: Scope, offer: AnyOffer, action: Action, words: Sequence[str]
) -> Iterator[Action]:
    """Each way for the words to fill the rest of a sentence, with none left over."""
    slot = offer.slot(action)
    if not (slot and slot.filling) or len(words) > LONGEST_SENTENCE:
        return
    frame = slot.filling.frame
    fixed = {*words_in(" ".join(frame.pieces))}
    last = len(slot.filling.words) + 1 == len(frame.kinds)

    def spare(some: Sequence[str]) -> bool:
        return fixed.issuperset(term.word for term in telling(" ".join(some)))

    for start in range(len(words)):
        if not spare(words[:start]):
            return
        for end in range(min(len(words), start + LONGEST_WORD), start, -1):
            word = " ".join(words[start:end])
            if not {*words_in(word)} - fixed and len(words) > end - start:
                continue
            if len(picks := picks_for(scope, word, slot, prefixes=False)) == 1:
                filled = action.filled(slot.field, picks[0].id)
                if not last:
                    yield from _readings(scope, offer, filled, words[end:])
                elif spare(words[end:]):
                    yield filled
                # A shorter run of the same words would only say the same again.
                break
        else:
            continue
        return
