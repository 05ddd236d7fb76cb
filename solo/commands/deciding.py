"""Has the last word on a line: when to make the likeliest move, and when to ask first."""

import re

from solo.commands import answering, entering, rule_names, thoughts
from solo.commands.english import (
    Kinds,
    clause_of,
    english,
    is_negated,
    is_opinion,
    is_order,
    telling,
)
from solo.commands.line import Line
from solo.commands.matching import Thing, described
from solo.commands.meanings import Meaning
from solo.commands.ruling_out import forbids
from solo.commands.scope import CANNOT, Parsed, Query, Recalled, Retort, Scope, Unanswered
from solo.commands.scoring import is_free, is_mere_question, is_risky
from solo.commands.signs import NO_NAME, SHARES_SAID
from solo.commands.targets import SPEAKING
from solo.commands.weighing import Guess, guesses_at
from solo.engine.actions import (
    Accuse,
    AskAbout,
    Choose,
    Conclude,
    Connect,
    Enter,
    Go,
    Press,
    Show,
    Tactic,
)
from solo.engine.events import Event
from solo.engine.evidence import NEAR_MISSES, Effect, effect_of
from solo.engine.ids import id_of
from solo.present.options import Option, Step

# How likely a move must be to be made, if it is free or if it is not, and to be asked about.
FREE, DEAR, WORTH_ASKING = 0.3, 0.45, 0.2
# A second move is as good as the first if it is this share as likely.
TIE = 0.8
# After a reply that comes to nothing, an option as likely as this is mentioned.
WORTH_A_WORD = 0.04
# A longer line has a word for every move, and means none of them by it.
MOST_WORDS = 30
LONGEST_PHRASE = 3

_LEAVES_THE_ACCUSATION = (Go, Choose, Show, AskAbout, Press)
_ONWARD = Kinds(("go", "leave", "begin", "agree", "rest", "wait", "ask"))


def settle(line: Line, parsed: Parsed) -> Parsed:
    """`parsed` is what the line came to by its verb."""
    scope = line.scope
    if isinstance(scope.pending, Accuse):
        return _within_the_accusation(scope, line.text, parsed)
    if len(line.terms) > MOST_WORDS:
        return parsed
    guesses, as_read = guesses_at(line, parsed)
    # If the plain reading stands and is a move, it must still be safe to make.
    best = next((guess for guess in guesses if guess.chance > as_read or guess.read_so), None)
    if line.is_a_thought:
        best = next((guess for guess in guesses if _takes_a_thought(line, guess)), None)
        if best and (best.chance > as_read or best.read_so):
            return _in_full(line, best, parsed)
        return (
            parsed
            if isinstance(parsed, Connect | Accuse | Enter)
            else thoughts.thought(scope, line.typed)
        )
    if not best:
        return _with_more(line, parsed, guesses)
    if _may_be_made(line, best) and not _is_a_tie(best, guesses):
        return _in_full(line, best, parsed)
    # A pairing or a reply costs nothing, and is better than a doubt about talk.
    if isinstance(parsed, Connect) or (isinstance(parsed, list) and not best.meaning.target):
        return _with_more(line, parsed, guesses)
    near = [g.meaning for g in guesses if g.chance >= WORTH_ASKING or (g is best and g.read_so)]
    near = [each for each in near if each.sort != "answer" or scope.offer(each.option.step)]
    return _asked_about(line, near) or _with_more(line, parsed, guesses)


def _takes_a_thought(line: Line, guess: Guess) -> bool:
    """It is an answer, or is worth saying aloud to somebody who is here."""
    step, turn = guess.meaning.option.step, line.scope.turn
    if isinstance(step, Show):
        aloud = effect_of(turn, step.who, step.entry) in (Effect.BREAKS, *NEAR_MISSES)
        return aloud and _may_be_made(line, guess) and not thoughts.pair_in(line.scope, line.typed)
    if guess.meaning.target:
        return NO_NAME not in guess.signs and guess.chance >= FREE and _may_be_made(line, guess)
    return guess.meaning.sort in ("answer", "accusation") and guess.chance >= WORTH_ASKING


def _is_a_tie(best: Guess, guesses: list[Guess]) -> bool:
    return sum(guess.chance >= TIE * best.chance for guess in guesses) > 1 and not best.read_so


def _is_talk(meaning: Meaning) -> bool:
    target = meaning.target
    return target.costless and meaning.sort == "question" if target else bool(meaning.hosts)


def _is_free(meaning: Meaning) -> bool:
    return is_free(meaning.target) if meaning.target else meaning.sort in ("subject", "statement")


def _may_be_made(line: Line, guess: Guess) -> bool:
    """What cannot be taken back needs its own words, and a thought never costs anything."""
    scope, meaning, target = line.scope, guess.meaning, guess.meaning.target
    if not target:
        return guess.read_so or guess.chance >= FREE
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
    # Not to do one thing is to do another only if there is just one other.
    several = scope.turn.roaming or len(scope.menu.options) > 2
    refused = several and is_negated(line.text) and not is_negated(meaning.name)
    return not refused and guess.chance >= (FREE if target.costless else DEAR)


def _is_ordered(line: Line) -> bool:
    """A long line with no order in it is a thought, however many words it shares with a lead."""
    ordered = (
        line.clause.verb
        or is_order(line.text)
        or (line.kinds and line.spoken)
        or (line.hearer and line.form == "a phrase")
    )
    return bool(ordered) or len(line.terms) <= LONGEST_PHRASE


def _in_full(line: Line, guess: Guess, parsed: Parsed) -> Parsed:
    """The move, with as much of the rest of it as the line gives."""
    plain = parsed if guess.read_so else None
    match step := guess.meaning.option.step:
        case Conclude(question) if not (plain and line.clause.verb):
            return answering.theory_of(line.scope, question, line.typed)
        case Show() if line.form == "a remark":
            # What is said of an entry may be an objection, which a question about it is not.
            return step
        case Enter() if not plain:
            return entering.typed_in(line.scope, step, line.typed)
        case Accuse() if not plain:
            return _naming(line) or step
        case Choose() | Tactic():
            return rule_names.by_a_power(line.scope, step, line.typed) or plain or step
    return plain or step


def _naming(line: Line) -> Step | None:
    """The accusation, with its first answer if the line has one."""
    options = line.scope.menus.at((Accuse(),)).options[:-1]
    named = described(line.text, (Thing(o.step, o.label) for o in options), least=1)
    return named.values[0] if len(named.values) == 1 else None


def _asked_about(line: Line, near: list[Meaning]) -> Parsed | None:
    """Between answers, or questions for one person, a wrong guess is less trouble than asking."""
    talk = [each for each in near if _is_talk(each)]
    if near and isinstance(first := near[0].option.step, Conclude):
        return answering.theory_of(line.scope, first.question, line.typed)
    if len({each.hosts for each in talk}) == 1 and (talk == near or line.form == "a question"):
        return talk[0].option.step
    options = [each.option for each in near]
    if len(options) != 1:
        return Query("Which do you mean?", options) if near else None
    return Query(
        "That is risky. Do you mean it?" if options[0].risk else "Do you mean this?", options
    )


def _with_more(line: Line, parsed: Parsed, guesses: list[Guess]) -> Parsed:
    """A reply that comes to nothing gives way to any answer, or else names the nearest option."""
    if isinstance(parsed, Query):
        return _the_way_on(line) or _in_so_many_words(line, parsed)
    if not isinstance(parsed, list) or isinstance(parsed, Recalled):
        return parsed
    if line.form == "a question":
        more = _volunteered(line, parsed, guesses) if isinstance(parsed, Unanswered) else None
        vague = all(
            t.stem in english().general or t.stem in line.scope.people.words.stems
            for t in line.terms
        )
        if answer := (vague and more) or _touched_on(guesses) or more:
            return answer
    said, mentioned = " ".join(event.text for event in parsed), [*getattr(parsed, "options", ())]
    near = [g.meaning for g in guesses[:1] if g.chance >= WORTH_A_WORD and g.meaning.target]
    near = [each for each in near if each.name not in said]
    could = (Event("aside", f"You could: {each.name}.") for each in near)
    return Retort([*parsed, *could], [*mentioned, *(each.option for each in near)])


def _in_so_many_words(line: Line, refusal: Query) -> Query:
    """An order that was understood is turned down by name, so that it is not tried again."""
    order = clause_of(line.typed)
    if (
        not (refusal.text.startswith(CANNOT) and order.verb and telling(order.rest)[1:])
        or "?" in line.typed
    ):
        return refusal
    yours = {"my": "your", "me": "you", "myself": "yourself", "i": "you"}
    deed = " ".join(yours.get(word.casefold(), word) for word in order.text.rstrip(".!").split())
    return refusal._replace(
        text=refusal.text.replace(CANNOT, f"You see no way to {deed} just now.")
    )


def _the_way_on(line: Line) -> Step | None:
    """Where the story waits on one safe option, or one that is not forbidden, that is meant."""
    menu = line.scope.menu
    left = [option for option in menu.options if not forbids(line, option)]
    waiting = len(left) == 1 and not (line.scope.turn.roaming or menu.prompt)
    onward = left != menu.options or (line.clause.kinds & _ONWARD and not is_negated(line.text))
    return left[0].step if waiting and onward and not left[0].risk else None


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
        if meaning.option.step in left or (read and chance >= WORTH_ASKING):
            return meaning.option.step
    # "Ask Ana about the key" and "what is the key?" want nothing else.
    pointed = line.clause.verb or re.match(r"(?i)(what|who)(['’]s| is) (?!your)", line.text)
    return None if pointed else next(iter(left), None)


def _within_the_accusation(scope: Scope, text: str, parsed: Parsed) -> Parsed:
    if not isinstance(parsed, _LEAVES_THE_ACCUSATION):
        return parsed
    target = scope.target(parsed)
    option = target.option if target else Option(parsed, id_of(parsed), f"Yes: {text}")
    return Query("That would put the accusation aside. Do you mean it?", [option])
