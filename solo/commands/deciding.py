"""Has the last word on a line: when to make the likeliest move, and when to ask first."""

import re

from solo.commands import answering, objections
from solo.commands.english import Kinds, is_negated, is_opinion, is_order
from solo.commands.line import Line
from solo.commands.meanings import Meaning
from solo.commands.scope import Parsed, Query, Scope
from solo.commands.scoring import is_free, is_mere_question, is_recalled, is_risky
from solo.commands.signs import SHARES_SAID
from solo.commands.targets import SPEAKING
from solo.commands.weighing import Guess, guesses_at
from solo.engine.actions import (
    Accuse,
    AskAbout,
    Choose,
    Conclude,
    Connect,
    Go,
    Press,
    Show,
)
from solo.engine.events import Event
from solo.engine.ids import id_of
from solo.present.options import Option, Step

# How likely a move must be to be made, if it is free or if it is not, and to be asked about.
FREE, DEAR, WORTH_ASKING = 0.35, 0.5, 0.2
# A second move is as good as the first if it is this share as likely.
TIE = 0.8
# After a reply that comes to nothing, an option as likely as this is mentioned.
WORTH_A_WORD = 0.04
# A longer line has a word for every move, and means none of them by it.
MOST_WORDS = 30
LONGEST_PHRASE = 3

_LEAVES_THE_ACCUSATION = (Go, Choose, Show, AskAbout, Press)
_ONWARD = Kinds(("go", "leave", "begin", "agree", "rest", "wait", "ask"))


def settle(scope: Scope, text: str, parsed: Parsed) -> Parsed:
    """`parsed` is what the line came to by its verb."""
    if isinstance(scope.pending, Accuse):
        return _within_the_accusation(scope, text, parsed)
    if len((line := Line(scope, text)).terms) > MOST_WORDS:
        return parsed
    guesses, as_read = guesses_at(line, parsed)
    # If the plain reading stands and is a move, it must still be safe to make.
    best = next((guess for guess in guesses if guess.chance > as_read or guess.read_so), None)
    if not best:
        return _with_more(line, parsed, guesses)
    if _may_be_made(line, best) and not _is_a_tie(best, guesses):
        return parsed if best.read_so else _in_full(line, best.meaning)
    # A pairing or a reply costs nothing, and is better than a doubt about talk.
    if isinstance(parsed, Connect) or (isinstance(parsed, list) and not best.meaning.target):
        return parsed
    near = [g.meaning for g in guesses if g.chance >= WORTH_ASKING or (g is best and g.read_so)]
    return (
        _asked_about([m for m in near if m.sort != "answer" or scope.offer(m.option.step)])
        or parsed
    )


def _is_a_tie(best: Guess, guesses: list[Guess]) -> bool:
    """Between two free questions for one person, a wrong guess is less trouble than asking."""
    rivals = [g.meaning for g in guesses if g.chance >= TIE * best.chance and not best.read_so]
    return len(rivals) > 1 and not (
        all(map(_is_free, rivals)) and len({m.hosts for m in rivals}) == 1
    )


def _is_free(meaning: Meaning) -> bool:
    return is_free(meaning.target) if meaning.target else meaning.sort in ("subject", "statement")


def _may_be_made(line: Line, guess: Guess) -> bool:
    """What cannot be taken back needs its own words, and a thought never costs anything."""
    scope, meaning, target = line.scope, guess.meaning, guess.meaning.target
    if not target:
        # An entry that means nothing to a suspect takes up time.
        return guess.read_so or guess.chance >= (DEAR if meaning.sort == "entry" else FREE)
    musing = line.form == "a remark" and scope.turn.roaming and not line.spoken
    # A bare question is no order to wait for a report, or to cross town.
    asking = line.form == "a question" and not (line.clause.verb or target.kinds & SPEAKING)
    musing = musing or (asking and scope.turn.roaming and not guess.signs.get("both ask alike"))
    if (musing or is_opinion(line.text)) and not target.costless:
        return False
    if guess.read_so:
        return target.costless or guess.chance >= WORTH_ASKING
    offer = scope.offer(meaning.option.step)
    if is_risky(scope, target) or is_mere_question(line.clause, target) or (offer and offer.quits):
        return False
    if scope.turn.roaming and not target.costless and not _is_ordered(line):
        return False
    refused = scope.turn.roaming and is_negated(line.text) and not is_negated(meaning.name)
    return not refused and guess.chance >= (FREE if target.costless else DEAR)


def _is_ordered(line: Line) -> bool:
    """A long line with no order in it is a thought, however many words it shares with a lead."""
    ordered = line.clause.verb or is_order(line.text) or (line.kinds and line.spoken)
    return bool(ordered) or len(line.terms) <= LONGEST_PHRASE


def _in_full(line: Line, meaning: Meaning) -> Parsed:
    """The move, with as much of the rest of it as the line gives."""
    match step := meaning.option.step:
        case Conclude(question):
            return answering.theory_of(line.scope, question, line.text)
        case Show():
            return objections.aimed(line.scope, step, line.text)
    return step


def _asked_about(near: list[Meaning]) -> Parsed | None:
    options = [each.option for each in near]
    if len(near) != 1:
        return Query("Which do you mean?", options) if near else None
    if _is_free(near[0]):
        return options[0].step
    said = "That is risky. Do you mean it?" if options[0].risk else "Do you mean this?"
    return Query(said, options)


def _with_more(line: Line, parsed: Parsed, guesses: list[Guess]) -> Parsed:
    """A reply that comes to nothing gives way to any answer, or else names the nearest option."""
    if isinstance(parsed, Query):
        return _the_way_on(line) or parsed
    if not isinstance(parsed, list) or is_recalled(parsed):
        return parsed
    if line.form == "a question" and (answer := _touched_on(guesses) or _all_they_have(line)):
        return answer
    near = [g.meaning for g in guesses[:1] if g.chance >= WORTH_A_WORD and g.meaning.target]
    said = " ".join(event.text for event in parsed)
    return [*parsed, *(Event("aside", f"You could: {m.name}.") for m in near if m.name not in said)]


def _the_way_on(line: Line) -> Step | None:
    """Where the story waits on one safe option, any wish to get on with it is that."""
    menu = line.scope.menu
    waiting = len(menu.options) == 1 and not (line.scope.turn.roaming or menu.prompt)
    onward = line.clause.kinds & _ONWARD and not is_negated(line.text)
    return menu.options[0].step if waiting and onward and not menu.options[0].risk else None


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


def _all_they_have(line: Line) -> Step | None:
    """Asked about nothing by name, somebody with one thing left to tell may as well tell it."""
    scope = line.scope
    alone = scope.people.here[0].id if len(scope.people.here) == 1 else ""
    whom = line.hearer or scope.last_addressed or alone
    theirs = [t for t in scope.targets if is_free(t) and whom in t.hosts and not t.answer]
    left = [t.option.step for t in theirs if isinstance(t.option.step, Choose)]
    named = line.clause.verb or scope.people.named_in(line.text, typed=True)[1:]
    return left[0] if len(left) == 1 and line.to_you and not (named or line.terms[1:]) else None


def _within_the_accusation(scope: Scope, text: str, parsed: Parsed) -> Parsed:
    if re.match(r"(?i)(change|swap|redo|edit)\b", text):
        return Query('To change an answer, type "back" until you reach it.')
    if not isinstance(parsed, _LEAVES_THE_ACCUSATION):
        return parsed
    target = scope.target(parsed)
    option = target.option if target else Option(parsed, id_of(parsed), f"Yes: {text}")
    return Query("That would put the accusation aside. Do you mean it?", [option])
