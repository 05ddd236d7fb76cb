"""Has the last word on a line: weighs its plain reading against every move that it could mean."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from math import exp
from pathlib import Path
from typing import NamedTuple

from solo.commands import answering, objections
from solo.commands.english import is_negated, is_opinion
from solo.commands.line import Line
from solo.commands.meanings import Meaning, key_of, meanings
from solo.commands.ruling_out import is_ruled_out
from solo.commands.scope import Parsed, Query, Scope, meanings_of
from solo.commands.scoring import is_free, is_mere_question, is_recalled, is_risky
from solo.commands.signs import EVERY_WORD, SHARES_SAID, Signs, signs_for
from solo.engine.actions import (
    Accuse,
    AskAbout,
    Choose,
    Conclude,
    Connect,
    Errand,
    Go,
    Mark,
    Press,
    Show,
    Tactic,
)
from solo.engine.events import Event
from solo.engine.ids import id_of
from solo.present.options import Option, Step

# How likely a move must be to be made, if it is free or if it is not, and to be asked about.
FREE, DEAR, WORTH_ASKING = 0.35, 0.5, 0.2
# After a reply that comes to nothing, an option as likely as this is mentioned.
WORTH_A_WORD = 0.04
# A longer line has a word for every move, and means none of them by it.
MOST_WORDS = 30
WEIGHTS = Path(__file__).with_name("weights.toml")

_READ_SO = "read so"
_LEAVES_THE_ACCUSATION = (Go, Choose, Show, AskAbout, Press)


class _Guess(NamedTuple):
    chance: float
    meaning: Meaning
    # Whether it is what the line came to by its verb.
    read_so: bool


@cache
def weights() -> dict[str, float]:
    import tomllib

    return tomllib.loads(WEIGHTS.read_text("utf-8"))


def weigh(scope: Scope, text: str, parsed: Parsed) -> Parsed:
    """`parsed` is what the line came to by its verb."""
    if isinstance(scope.pending, Accuse):
        return _within_the_accusation(scope, text, parsed)
    line = Line(scope, text)
    if len(line.terms) > MOST_WORDS:
        return parsed
    moves, signs = contenders(line, parsed)
    *likely, as_read = chances(signs, weights())
    guesses = [_Guess(c, m, _READ_SO in s) for c, m, s in zip(likely, moves, signs, strict=False)]
    guesses.sort(key=lambda guess: -guess.chance)
    # If the plain reading stands and is a move, it must still be safe to make.
    best = next((guess for guess in guesses if guess.chance > as_read or guess.read_so), None)
    if not best:
        return _with_more(line, parsed, guesses, _touched_on(moves, signs))
    if _may_be_made(line, best):
        return parsed if best.read_so else _in_full(line, best.meaning)
    near = [g.meaning for g in guesses if g.chance >= WORTH_ASKING or (g is best and g.read_so)]
    options = [
        each.option for each in near if each.sort != "answer" or scope.offer(each.option.step)
    ]
    # A pairing or a reply costs nothing, and is better than a doubt about talk.
    if (
        not options
        or isinstance(parsed, Connect)
        or (isinstance(parsed, list) and not best.meaning.target)
    ):
        return parsed
    if not options[1:] and near[0].sort in ("subject", "statement"):
        return options[0].step
    if options[1:]:
        return Query("Which do you mean?", options)
    return Query(
        "That is risky. Do you mean it?" if options[0].risk else "Do you mean this?", options
    )


def contenders(line: Line, parsed: Parsed) -> tuple[list[Meaning], list[Signs]]:
    """The meanings in the running, and the signs for each. The last are for the plain reading."""
    scope, moves = line.scope, meanings(line.scope)
    signs = dict(zip(moves, signs_for(line, [*moves.values()]), strict=True))
    keys = {key_of(scope, option.step) for option in meanings_of(parsed)}
    asked = [each for key, each in signs.items() if key in keys]
    if _is_plain(line, parsed, asked):
        return [], [{}]
    for each in asked:
        each["asked about"] = 1 / len(keys)
    key = None if isinstance(parsed, Query | list) else key_of(scope, parsed)
    if key in signs:
        signs[key] |= {_READ_SO: 1, f"{moves[key].sort}: {_READ_SO}": 1}
    kept = [k for k in moves if k == key or not is_ruled_out(line, moves[k], signs[k])]
    as_read = _as_read(line, "a meaning" if key in signs else _reading(line, parsed))
    return [moves[k] for k in kept], [*(signs[k] for k in kept), as_read]


def chances(signs: Sequence[Signs], worth: Mapping[str, float]) -> list[float]:
    scores = [sum(worth.get(sign, 0) * amount for sign, amount in each.items()) for each in signs]
    top = max(scores)
    odds = [exp(score - top) for score in scores]
    total = sum(odds)
    return [each / total for each in odds]


def _is_plain(line: Line, parsed: Parsed, asked: list[Signs]) -> bool:
    """Whether the line is a command that has been understood in every word."""
    scope = line.scope
    match parsed:
        case Query(meanings=[], refuses=refuses):
            return refuses
        case Query(meanings=[_, _, *_]):
            return len(asked) > 1 and (
                line.says_only() or all(EVERY_WORD in each for each in asked)
            )
        case Show(against=against) if against:
            return True
        case AskAbout(subject=who) if who in scope.turn.episode.cast and not line.clause.verb:
            # "Was Boris here last night?" asks about Boris, and for no alibi.
            return not line.spoken and line.names(who)
        case AskAbout(who) | Press(who) | Show(who):
            subjects = [(s.id, s.label) for s in scope.subjects(who)]
            subjects += [(entry.value.id, entry.label) for entry in scope.entries]
            return line.says_only(*(label for name, label in subjects if name in parsed.picks))
        case Choose(way=way) | Tactic(way=way) if way:
            return True
        case Go(breaking_in=True):
            return True
        case Errand() | Connect() | Accuse() | Mark():
            return bool(parsed.picks[1:] or (parsed.picks and line.clause.verb))
    return isinstance(parsed, list) and line.asks_who


def _reading(line: Line, parsed: Parsed) -> str:
    if isinstance(parsed, Query):
        return "a refusal" if parsed.refuses or not parsed.meanings else "a doubt"
    if isinstance(parsed, list):
        return "a description" if "look" in line.clause.kinds else "a reply"
    if isinstance(parsed, AskAbout | Press | Show):
        return "talk" if parsed.picks else "a list of subjects"
    return "another move"


def _as_read(line: Line, reading: str) -> Signs:
    scope, kinds = line.scope, line.clause.kinds
    manner = "a look" if kinds & {"look", "sense", "listen"} else "a deed" if kinds else "words"
    scenery = any(noun.stem in each.stems for noun in line.terms[-1:] for each in line.story)
    unheard_of = bool(kinds) and not any(kinds & target.kinds for target in scope.targets)
    signs: Signs = {
        reading: 1,
        line.form: 1,
        "long": line.length,
        "spoken": line.spoken,
        f"{manner}, in the story": scenery,
        f"{manner}, while the story waits": not scope.turn.roaming,
        "no move has its verb": unheard_of,
    }
    return {f"as read: {sign}": amount for sign, amount in signs.items()}


def _with_more(line: Line, parsed: Parsed, guesses: list[_Guess], touched: Step | None) -> Parsed:
    """A reply that comes to nothing gives way to any answer, or else names the nearest option."""
    if isinstance(parsed, Query) and _is_the_way_on(line):
        return line.scope.menu.options[0].step
    if not isinstance(parsed, list) or is_recalled(parsed):
        return parsed
    if line.form == "a question" and (answer := touched or _all_they_have(line)):
        return answer
    near = [g.meaning for g in guesses[:1] if g.chance >= WORTH_A_WORD and g.meaning.target]
    said = " ".join(event.text for event in parsed)
    return [*parsed, *(Event("aside", f"You could: {m.name}.") for m in near if m.name not in said)]


def _all_they_have(line: Line) -> Step | None:
    """Asked about nothing by name, somebody with one thing left to tell may as well tell it."""
    scope = line.scope
    whom = line.hearer or scope.last_addressed or "".join(p.id for p in scope.people.here)
    theirs = [t for t in scope.targets if is_free(t) and whom in t.hosts and not t.answer]
    left = [t.option.step for t in theirs if isinstance(t.option.step, Choose)]
    named = line.clause.verb or scope.people.named_in(line.text, typed=True)[1:]
    return left[0] if len(left) == 1 and line.to_you and not named else None


def _is_the_way_on(line: Line) -> bool:
    """Where the story waits on one safe option, any wish to get on with it is that."""
    options, onward = (
        line.scope.menu.options,
        {"go", "leave", "begin", "agree", "rest", "wait", "ask"},
    )
    alone = len(options) == 1 and not (
        options[0].risk or line.scope.turn.roaming or line.scope.menu.prompt
    )
    return alone and bool(line.clause.kinds & onward) and not is_negated(line.text)


def _touched_on(moves: list[Meaning], signs: list[Signs]) -> Step | None:
    """Sooner than no answer, the free one that has the most of a question's words in it."""
    shares = (
        (sum(amount for sign, amount in each.items() if sign in SHARES_SAID), move.option.step)
        for move, each in zip(moves, signs, strict=False)
        if move.sort in ("subject", "statement") or (move.target and is_free(move.target))
    )
    share, step = max(shares, key=lambda pair: pair[0], default=(0, None))
    return step if 2 * share >= 1 else None


def _may_be_made(line: Line, guess: _Guess) -> bool:
    """What cannot be taken back needs its own words, and a thought never costs anything."""
    scope, meaning, target = line.scope, guess.meaning, guess.meaning.target
    if not target or target.costless:
        # An entry that means nothing to a suspect takes up time.
        likely = guess.read_so or guess.chance >= (DEAR if meaning.sort == "entry" else FREE)
    elif is_opinion(line.text) or (
        line.form == "a remark" and scope.turn.roaming and not line.spoken
    ):
        return False
    else:
        likely = guess.chance >= (WORTH_ASKING if guess.read_so else DEAR)
    if guess.read_so or not target:
        return likely
    offer, refused = scope.offer(meaning.option.step), is_negated(line.text) and scope.turn.roaming
    final = (
        is_mere_question(line.clause, target)
        or is_risky(scope, target)
        or bool(offer and offer.quits)
    )
    return likely and not final and (is_negated(meaning.name) or not refused)


def _in_full(line: Line, meaning: Meaning) -> Parsed:
    """The move, with as much of the rest of it as the line gives."""
    match step := meaning.option.step:
        case Conclude(question):
            return answering.theory_of(line.scope, question, line.text)
        case Show():
            return objections.aimed(line.scope, step, line.text)
    return step


def _within_the_accusation(scope: Scope, text: str, parsed: Parsed) -> Parsed:
    if re.match(r"(?i)(change|swap|redo|edit)\b", text):
        return Query('To change an answer, type "back" until you reach it.')
    if not isinstance(parsed, _LEAVES_THE_ACCUSATION):
        return parsed
    target = scope.target(parsed)
    option = target.option if target else Option(parsed, id_of(parsed), f"Yes: {text}")
    return Query("That would put the accusation aside. Do you mean it?", [option])
