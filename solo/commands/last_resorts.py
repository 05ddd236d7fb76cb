"""What is left to say or do, when a line has come to no move."""

import re

from solo.commands.english import Kinds, clause_of, english, is_negated, telling
from solo.commands.line import Line
from solo.commands.meanings import Meaning
from solo.commands.ruling_out import forbids
from solo.commands.scope import CANNOT, Parsed, Query, Recalled, Retort, Unanswered
from solo.commands.scoring import is_free
from solo.commands.signs import IN_ITS_NAME, SHARES_SAID
from solo.commands.weighing import Guess
from solo.engine.actions import Choose
from solo.engine.events import Event
from solo.present.options import Step

# An option as likely as the first is mentioned, and as likely as the second may be the answer.
WORTH_A_WORD, WORTH_READING = 0.04, 0.2

_ONWARD = Kinds(("go", "leave", "begin", "agree", "rest", "wait", "ask"))
_YOURS = {"my": "your", "me": "you", "myself": "yourself", "i": "you"}


def last_resort(line: Line, parsed: Parsed, guesses: list[Guess]) -> Parsed:
    """A reply that comes to nothing gives way to any answer, or else names the nearest option."""
    idle = isinstance(parsed, list) or (isinstance(parsed, Query) and not parsed.meanings)
    if idle and not isinstance(parsed, Recalled) and (rummaged := _rummaged(line, guesses)):
        return rummaged
    if isinstance(parsed, Query):
        return _the_way_on(line) or _in_so_many_words(line, parsed)
    if not isinstance(parsed, list) or isinstance(parsed, Recalled):
        return parsed
    if line.form == "a question" and (answer := _some_answer(line, parsed, guesses)):
        return answer
    named = [*parsed.options] if isinstance(parsed, Retort) else []
    near = [g.meaning for g in guesses[:1] if g.chance >= WORTH_A_WORD and g.meaning.target]
    more = [each.option for each in near if each.option not in named]
    return Retort(
        [*parsed, *(Event("aside", f"You could: {o.label}.") for o in more)], named + more
    )


def _rummaged(line: Line, guesses: list[Guess]) -> Step | None:
    """To search a thing is to do what can be done with it, or else to make the one search left."""
    if not (
        re.match(r"(?i)look (in|inside|through|under|behind) ", line.text)
        or "search" in line.clause.kinds
    ):
        return None
    here = [
        t for t in line.scope.targets if t.harmless and t.option.group == "here" and not t.answer
    ]
    named = [
        g.meaning.target for g in guesses if IN_ITS_NAME in g.signs and g.meaning.target in here
    ]
    searches = [t for t in here if line.story and ("search" in t.kinds or "go over" in t.verbs)]
    meant = [target.option.step for target in named or searches if target]
    return meant[0] if len(meant) == 1 else None


def _the_way_on(line: Line) -> Step | None:
    """Where the story waits on one safe option, or one that is not forbidden, that is meant."""
    menu = line.scope.menu
    left = [option for option in menu.options if not forbids(line, option)]
    waiting = len(left) == 1 and not (line.scope.turn.roaming or menu.prompt)
    onward = left != menu.options or (line.clause.kinds & _ONWARD and not is_negated(line.text))
    return left[0].step if waiting and onward and not left[0].risk else None


def _in_so_many_words(line: Line, refusal: Query) -> Query:
    """An order that was understood is turned down by name, so that it is not tried again."""
    order = clause_of(line.typed)
    if not (order.verb and telling(order.rest)[1:]) or "?" in line.typed:
        return refusal
    deed = " ".join(_YOURS.get(word.casefold(), word) for word in order.text.rstrip(".!").split())
    said = f"You see no way to {deed} just now."
    return refusal._replace(text=refusal.text.replace(CANNOT, said))


def _some_answer(line: Line, reply: list[Event], guesses: list[Guess]) -> Step | None:
    volunteered = _volunteered(line, reply, guesses) if isinstance(reply, Unanswered) else None
    # "What did you see?" has a word in common with every reply.
    idle = english().general | line.scope.people.words.stems
    if volunteered and all(term.stem in idle for term in line.terms):
        return volunteered
    return _touched_on(guesses) or volunteered


def _is_free(meaning: Meaning) -> bool:
    return is_free(meaning.target) if meaning.target else meaning.sort in ("subject", "statement")


def _touched_on(guesses: list[Guess]) -> Step | None:
    """The free answer that has the most of a question's words in it, if that is half of them."""
    shares = (
        (sum(signs.get(sign, 0) for sign in SHARES_SAID), move.option.step)
        for _, move, signs in guesses
        if _is_free(move)
    )
    share, step = max(shares, key=lambda pair: pair[0], default=(0, None))
    listed = (g for g in guesses if g.meaning.target and _is_free(g.meaning))
    # One word will do for a question that is on the menu, and has yet to be asked.
    hinted = (g.meaning.option.step for g in listed if g.signs.keys() & SHARES_SAID)
    return step if 2 * share >= 1 else next(hinted, None)


def _volunteered(line: Line, reply: Unanswered, guesses: list[Guess]) -> Step | None:
    """With no answer to the question, somebody who has more to tell may as well tell it."""
    theirs = filter(None, (line.scope.target(option.step) for option in reply.options))
    left = [t.option.step for t in theirs if is_free(t) and isinstance(t.option.step, Choose)]
    for chance, meaning, _ in guesses:
        # What is lying there to be read may be their answer.
        read = meaning.target and meaning.target.costless and "look" in meaning.target.kinds
        if meaning.option.step in left or (read and chance >= WORTH_READING):
            return meaning.option.step
    # "Ask Ana about the key" and "what is the key?" want nothing else.
    pointed = line.clause.verb or re.match(r"(?i)(what|who)(['’]s| is) (?!your)", line.text)
    return None if pointed else next(iter(left), None)
