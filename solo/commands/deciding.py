"""Has the last word on a line: when to make the likeliest move, and when to ask first."""

import re

from msgspec.structs import replace

from solo.commands import answering, entering, rule_names, thoughts
from solo.commands.english import (
    clause_of,
    is_negated,
    is_order,
)
from solo.commands.last_resorts import last_resort
from solo.commands.line import Line
from solo.commands.matching import Thing, described
from solo.commands.meanings import Meaning, options_of
from solo.commands.scope import Parsed, Query, Scope
from solo.commands.scoring import is_mere_question, is_risky
from solo.commands.signs import NO_NAME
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
from solo.engine.evidence import NEAR_MISSES, Effect, effect_of
from solo.engine.ids import id_of
from solo.present.options import Option, Step

# How likely a move must be to be made, if it is free or if it is not, and to be asked about.
FREE, DEAR, WORTH_ASKING = 0.3, 0.45, 0.2
# A second move is as good as the first if it is this share as likely.
TIE = 0.8
# A longer line has a word for every move, and means none of them by it.
MOST_WORDS = 30
LONGEST_PHRASE = 3

_LEAVES_THE_ACCUSATION = (Go, Choose, Show, AskAbout, Press)


def settle(line: Line, parsed: Parsed) -> Parsed:
    """`parsed` is what the line came to by its verb."""
    scope = line.scope
    if isinstance(scope.pending, Accuse):
        return _within_the_accusation(scope, line.text, parsed)
    if len(line.terms) > MOST_WORDS:
        return parsed
    guesses, as_read = guesses_at(line, parsed)
    if line.is_a_thought:
        return _thought(line, parsed, guesses, as_read)
    # If the plain reading stands and is a move, it must still be safe to make.
    best = next((guess for guess in guesses if guess.chance > as_read or guess.read_so), None)
    if not best:
        return last_resort(line, parsed, guesses)
    if _may_be_made(line, best) and not _is_a_tie(best, guesses):
        return _in_full(line, best, parsed)
    # A pairing or a reply costs nothing, and is better than a doubt about talk.
    if isinstance(parsed, Connect) or (isinstance(parsed, list) and not best.meaning.target):
        return last_resort(line, parsed, guesses)
    near = [g.meaning for g in guesses if g.chance >= WORTH_ASKING or (g is best and g.read_so)]
    near = [each for each in near if each.sort != "answer" or scope.offer(each.option.step)]
    return _asked_about(line, near) or last_resort(line, parsed, guesses)


def _thought(line: Line, parsed: Parsed, guesses: list[Guess], as_read: float) -> Parsed:
    # An answer is only read back, and so is a safer guess than anything that is said aloud.
    answers_first = sorted(guesses, key=lambda guess: not any(guess.meaning.given.words))
    best = next((guess for guess in answers_first if _takes_a_thought(line, guess)), None)
    if best and (best.chance > as_read or best.read_so):
        return _in_full(line, best, parsed)
    plain = isinstance(parsed, Connect | Accuse | Enter)
    return parsed if plain else thoughts.thought(line.scope, line.raw)


def _takes_a_thought(line: Line, guess: Guess) -> bool:
    """It is an answer, or is worth saying aloud to somebody who is here."""
    step, turn = guess.meaning.option.step, line.scope.turn
    if isinstance(step, Show):
        effect = effect_of(turn, step.who, step.entry)
        paired = thoughts.pair_in(line.scope, line.raw) or thoughts.doubted(line.scope, line.raw)
        aloud = effect in NEAR_MISSES and not paired
        return (aloud or effect in (Effect.BREAKS, Effect.MISPLACED)) and _may_be_made(line, guess)
    if guess.meaning.target:
        return NO_NAME not in guess.signs and guess.chance >= FREE and _may_be_made(line, guess)
    return guess.meaning.sort in ("answer", "accusation") and guess.chance >= WORTH_ASKING


def _is_a_tie(best: Guess, guesses: list[Guess]) -> bool:
    return sum(guess.chance >= TIE * best.chance for guess in guesses) > 1 and not best.read_so


def _is_talk(meaning: Meaning) -> bool:
    target = meaning.target
    return target.costless and meaning.sort == "question" if target else bool(meaning.hosts)


def _may_be_made(line: Line, guess: Guess) -> bool:
    """What cannot be taken back needs its own words, and a thought never costs anything."""
    scope, meaning, target = line.scope, guess.meaning, guess.meaning.target
    if not target:
        return guess.read_so or guess.chance >= FREE
    musing = line.form == "a remark" and scope.turn.roaming and not line.spoken
    # A bare question is no order to wait for a report, or to cross town.
    asking = line.form == "a question" and not (line.clause.verb or target.kinds & SPEAKING)
    musing = musing or (asking and scope.turn.roaming and not guess.signs.get("both ask alike"))
    if (musing or line.is_opinion) and not target.costless:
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
            return answering.theory_of(line.scope, question, line.raw)
        case Show() if line.form == "a remark":
            # What is said of an entry may be an objection, which a question about it is not.
            return step
        case Enter() if plain in (None, step):
            return _typed(line, step)
        case AskAbout(who, subject) if told := _tells_of(line, who, subject):
            return told
        case Accuse() if not plain:
            return _naming(line) or step
        case Choose() | Tactic():
            return rule_names.by_a_power(line.scope, step, line.typed) or plain or step
    return plain or step


def _typed(line: Line, step: Step) -> Step:
    return entering.typed_in(line.scope, step, line.typed) if isinstance(step, Enter) else step


def _tells_of(line: Line, who: str, subject: str) -> Step | None:
    """To ask if Ray was here is to want what they have yet to tell, and not a sketch of him."""
    scope = line.scope
    if subject not in line.absent or not re.search(r"(?i)\b(here|in|by|last night)\b", line.text):
        return None
    listed = (each for each in options_of(scope) if each.sort == "question" and who in each.hosts)
    for each in listed:
        told = scope.people.named_in(" ".join(each.gist))
        if each.target and each.target.harmless and subject in (person.id for person in told):
            return each.option.step
    return None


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
    options = [replace(each.option, step=_typed(line, each.option.step)) for each in near]
    if len(options) != 1:
        return Query("Which do you mean?", options) if near else None
    said = "That is risky. Do you mean it?" if options[0].risk else "Do you mean this?"
    return Query(said, options)


def _within_the_accusation(scope: Scope, text: str, parsed: Parsed) -> Parsed:
    if scope.menu.picks_entry and isinstance(parsed, list) and not clause_of(text).verb:
        return Query("Nothing in your notebook goes by that. Name an entry, or give its number.")
    if not isinstance(parsed, _LEAVES_THE_ACCUSATION):
        return parsed
    target = scope.target(parsed)
    option = target.option if target else Option(parsed, id_of(parsed), f"Yes: {text}")
    return Query("That would put the accusation aside. Do you mean it?", [option])
