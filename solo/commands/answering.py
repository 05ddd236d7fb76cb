"""Completing a sentence: "answer 1 Ana, hatch", the sentence itself, or words at a blank."""

import re
from itertools import takewhile

from solo.commands import describe, thoughts
from solo.commands.blank_words import picks_for
from solo.commands.english import (
    Clause,
    Kinds,
    clause_of,
    declines,
    english,
    is_open_question,
    is_question,
    is_statement,
    telling,
    terms_in,
    trimmed,
    words_in,
)
from solo.commands.filling import LONGEST_SENTENCE, given_by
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
from solo.engine.actions import Action, Conclude, Connect
from solo.engine.events import Event
from solo.engine.offers import AnyOffer, Candidate, Filling
from solo.engine.view import Question
from solo.present.options import Confirm, Option
from solo.text import counted, listed

_VAGUE = re.compile(r"(?i)(?:the|a|that|my) (?:questions?|one)( about .+)?|it(?: through| over)?")
_OTHER_BUSINESS = frozenset(("connect", "show", "ask", "accuse"))
_NO_MORE = "Nothing else in that is among your words for the next blank. Pick the nearest."
_MENDING = re.compile(r"(?i)^((no|sorry|i meant?|wait|actually|make (it|that))\b\W+)+(?=\w)")
LONGEST_WORD = 3


def answer(scope: Scope, clause: Clause) -> Parsed | None:
    questions, text = scope.view.questions, clause.rest
    waiting = [q for q in questions if not q.answered and scope.offer(Conclude(q.id))]
    if not questions:
        return describe.notes(scope.view, scope.menu) if clause.text == "think" else None
    vague = _VAGUE.fullmatch(text)
    if not text or vague:
        things = (Thing(question, question.text) for question in questions)
        if vague and (about := described(vague[1] or "", things, least=1)).sure:
            return _complete(scope, about.values[0], "")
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
    for question in () if line.endswith("?") else scope.view.questions:
        if not (sentence := _sentence_of(scope, question.id)):
            continue
        offer, filling = sentence
        fixed = {*words_in(" ".join(filling.frame.pieces))}
        telling_words = fixed - english().filler
        if telling_words and 2 * len(telling_words & said) >= len(telling_words):
            given = given_by(scope, filling, line)
            if given.whole and not given.spare:
                rank = len(fixed & said) / len(fixed), not question.answered
                action = _with(offer, offer.action, given.words)
                # With its parts in another order, it may not say what the sentence does.
                fits.append((rank, question, Confirm(action) if given.exact else action))
    # Several questions may have the same sentence, each about another person.
    best = [fit for fit in fits if fit[0] == max(rank for rank, _, _ in fits)]
    if len(best) > 1:
        options = [Option(step=step, id=q.id, label=q.text) for _, q, step in best]
        return Query("Which question does that answer?", options)
    return best[0][2] if best else None


def _sentence_of(scope: Scope, question: str) -> tuple[AnyOffer, Filling] | None:
    """A question's sentence with every blank open, if it can be answered now."""
    offer = scope.offer(Conclude(question))
    slot = offer.slot(offer.action) if offer else None
    return (offer, slot.filling) if offer and slot and slot.filling else None


def theory_of(scope: Scope, question: str, line: str) -> Parsed:
    """A line that is known to be about this question. It is read back before it counts."""
    if sentence := _sentence_of(scope, question):
        offer, filling = sentence
        given = given_by(scope, filling, line)
        parsed = _completed(offer, offer.action, given.words) or offer.action
        if isinstance(parsed, Action) and parsed.picks and given.spare[1:] and not given.whole:
            return Query(_NO_MORE, so_far=parsed)
        return parsed
    asked = scope.turn.episode.case.inquiries[question]
    if inquiries.within_reach(scope.turn, question):
        said = f"{asked.text} Put two entries together to show it."
        return (
            thoughts.pair_in(scope, line)
            or thoughts.doubted(scope, line)
            or Query(said, so_far=Connect(), refuses=True)
        )
    said = "Your notebook cannot settle it yet, either way."
    return [Event("aside", f"That bears on an open question. {asked.text} {said}")]


def second_try(scope: Scope, line: str) -> Parsed | None:
    """A word by itself, straight after an answer has failed, takes the place of one in it."""
    for question in (each for each in scope.view.questions if not each.answered):
        sentence = (
            _sentence_of(scope, question.id) if scope.has_just(Conclude(question.id)) else None
        )
        if sentence and not clause_of(line).verb and not scope.pending:
            offer, filling = sentence
            _, tried = offer.fill(offer.action, scope.last_move.picks)
            given = given_by(scope, filling, line)
            if any(given.words) and not given.spare:
                words = [new or [old] for new, old in zip(given.words, tried, strict=True)]
                return _completed(offer, offer.action, words)
    return None


def at_a_blank(scope: Scope, line: str) -> Parsed | None:
    """Words for the blank that is open, for those after it, or in place of those before."""
    action, filling = scope.pending, scope.menu.filling
    if not (action and filling and (offer := scope.offer(action.blank()))):
        return None
    clause = clause_of(text := _MENDING.sub("", line))
    if clause.kinds & _OTHER_BUSINESS and len(telling(clause.rest)) > 2 and "," not in text:
        return None
    if other := re.match(r"(?i)(?:i['’]?m |i am )?answer(?:ing)? (.+)", text):
        return answer(scope, Clause("answer", Kinds(), other[1]))
    if re.search(r"(?i)\bgo (to|back|look|see|talk|ask)\b", text) and clause_of(trimmed(text)).verb:
        return None
    # A word for every blank begins the sentence again.
    afresh = filling.words and text.count(",") + 1 == len(filling.frame.kinds)
    mending = text != line or not offer.slot(action) or bool(afresh and _is_a_list(text))
    filled = _fill(scope, offer, action, text)
    given, done = given_by(scope, filling, text, mending), len(filling.words)
    count = 0 if isinstance(filled, Query) else len(filled.picks) - len(action.picks)
    if not mending and _is_a_list(text) and count >= max(1, sum(map(bool, given.words))):
        return filled
    start, _ = offer.fill(offer.action, action.picks[: len(action.picks) - done])
    _, kept = offer.fill(start, action.picks[len(action.picks) - done :])
    words = [new or kept[n : n + 1] for n, new in enumerate(given.words)]
    listed_out = "," in text and _is_a_list(text) and given.spare and not mending
    an_order = clause.verb and given.spare
    if any(given.words) and (given.whole or not (listed_out or an_order)):
        return _completed(offer, start, words)
    if (
        text != line
        and len(text.split()) <= LONGEST_WORD
        and not clause.verb
        and not declines(line)
    ):
        return Query(f'"{text}" is not among your words for this sentence.')
    order = (clause.verb and "," not in line) or not offer.slot(action)
    return None if order and isinstance(filled, Query) else filled


def _is_a_list(text: str) -> bool:
    """Whether it is only a word for each blank in turn."""
    return all(
        len(telling(part)) <= LONGEST_WORD and not is_statement(part) for part in text.split(",")
    )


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
    if not (sentence := _sentence_of(scope, question.id)):
        why = "by putting two entries together" if question.ready and not question.sentence else ""
        return Query(f"That is answered {why}." if why else "Your notebook cannot settle that yet.")
    offer, filling = sentence
    # "Answer what the bang was" names the question, and no word.
    text = "" if is_open_question(text) else text
    filled, given = _fill(scope, offer, offer.action, text), given_by(scope, filling, text)
    if (
        not isinstance(filled, Query)
        and not offer.slot(filled)
        and ("," in text or _is_a_list(text))
    ):
        return Confirm(filled)
    if given.whole and given.exact and not given.spare:
        return Confirm(_with(offer, offer.action, given.words))
    if "," in text and _is_a_list(text) and (given.spare or not given.whole):
        return filled
    # Other words than the sentence's own may change its sense, so it is read back first.
    return _completed(offer, offer.action, given.words) or filled


def _fill(scope: Scope, offer: AnyOffer, action: Action, text: str) -> Action | Query:
    """A blank for each word of a list, in turn."""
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


def _with(offer: AnyOffer, action: Action, given: list[list[Candidate]]) -> Action:
    """The sentence as far as the first blank that has no word, or several."""
    sure = takewhile(lambda picks: len(picks) == 1, given)
    filled: Action = offer.fill(action, [picks[0].id for picks in sure])[0]
    return filled


def _completed(offer: AnyOffer, action: Action, given: list[list[Candidate]]) -> Parsed | None:
    """The sentence as far as it is given. A gap is asked about, and the words after it are kept."""
    if not any(given):
        return None
    action = _with(offer, action, given)
    gap = next((n for n, picks in enumerate(given) if len(picks) != 1), len(given))
    if not any(given[gap:]) or not (slot := offer.slot(action)):
        return action
    meanings = [
        meaning(_with(offer, action, [[each], *given[gap + 1 :]]), each.label)
        for each in given[gap] or slot.candidates
    ]
    return Query(f"{slot.filling} What goes in the next blank?", meanings, so_far=action)
