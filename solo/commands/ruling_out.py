"""The moves that a line never means, however likely their signs may make them seem."""

import re

from solo.commands.case_signs import NO_WORD_OF_ITS_OWN, TELLS_AGAINST_THEM
from solo.commands.english import Kinds, clause_of, is_negated, telling, without_its_not
from solo.commands.line import TALKING, Line
from solo.commands.matching import find, words_of
from solo.commands.meanings import Meaning
from solo.commands.ordinals import place_in
from solo.commands.scoring import CLASH, ROUGH, SAME_KIND, agreement, is_rival, worth_of
from solo.commands.signs import HEARER, NOWHERE, VERBS, WORDED, Signs, place_of
from solo.commands.targets import Target
from solo.engine.actions import Enter, Show, Tactic
from solo.engine.evidence import Effect, effect_of
from solo.present.options import Option

LONGEST_ORDER = 4

# These say next to nothing without their object.
_BROAD = Kinds(("look", "search", "open", "take", "use", "go", "ask", "tell", "give", "show"))
# These are never another way to say what an option does.
_THEIR_OWN_DEEDS = ROUGH | {"sense", "rest", "thank", "consume"}


def is_ruled_out(line: Line, meaning: Meaning, signs: Signs) -> bool:
    hosts = () if meaning.sort == "trip" else meaning.hosts
    if hosts and line.hearer not in ("", *hosts):
        return True
    worded = not signs.keys().isdisjoint(WORDED)
    # The game must never find the proof for a player who has only denied the statement.
    if NO_WORD_OF_ITS_OWN in signs and TELLS_AGAINST_THEM in signs:
        return True
    if not meaning.target:
        return not worded or _is_no_such_talk(line, meaning)
    return _is_another_deed(line, meaning.target) or not _points_at(line, meaning, signs, worded)


def _is_no_such_talk(line: Line, meaning: Meaning) -> bool:
    kinds = line.clause.kinds
    # The 2 of "press 2" is no word of an entry's.
    if kinds and place_in(line.clause.rest):
        return True
    if isinstance(step := meaning.option.step, Show) and not kinds & VERBS["entry"]:
        # What means nothing to them can cost time, so it is never shown on a guess.
        idle = effect_of(line.scope.turn, step.who, step.entry) in (
            Effect.NOTHING,
            Effect.NO_COMMENT,
        )
        if idle and not (line.charge or words_of(meaning.name).telling <= line.words.stems):
            return True
    # "You weren't in bed" contradicts a statement, and does not ask for more of it.
    if meaning.sort == "statement" and line.charge and line.form != "a question" and not kinds:
        return True
    if (meaning.sort == "answer" and line.hearer and (kinds or line.to_you)) or kinds in (
        {"connect"},
        {"wait"},
    ):
        return True
    order = (
        kinds and not (line.spoken or line.typed != line.text) and len(line.terms) <= LONGEST_ORDER
    )
    its_own = meaning.sort == "answer" and not words_of(line.clause.verb).telling.isdisjoint(
        words_of(meaning.name).stems
    )
    return bool(order) and not (its_own or kinds & (VERBS[meaning.sort] | TALKING))


def _is_another_deed(line: Line, target: Target) -> bool:
    scope, kinds, label = line.scope, line.clause.kinds, words_of(target.option.label)
    if agreement(line.clause, target, label) == CLASH and not line.kinds & target.kinds:
        taken = not kinds & _BROAD and line.has_an_options_verb
        # A question for somebody who is away is no reason to search their garage.
        away = scope.people.addressed(line.clause.rest)[0] and not line.hearer
        unasked_trip = kinds == {"ask"} and target.trip and away and not target.hosts
        if (
            kinds & _THEIR_OWN_DEEDS
            or taken
            or unasked_trip
            or (kinds == {"phone"} and target.trip)
        ):
            return True
    said = line.hearer or (line.form == "a question" and scope.people.here)
    if said and isinstance(target.option.step, Enter) and not target.kinds & TALKING:
        return True
    # To ask about something, in a contest, is no move of the contest's.
    about = re.match(r"(?i)(ask|press|question)\b.* (about|on) ", line.text)
    if about and isinstance(target.option.step, Tactic) and not target.kinds & TALKING:
        return True
    # "Don't turn round" is anything but "Turn round", and is not "Don't answer".
    if line.refuses and forbids(line, target.option) != is_negated(target.option.label):
        return True
    if scope.turn.roaming:
        only_looks = "look" in kinds and not (target.harmless or target.kinds & {"look", "search"})
        refusal = is_negated(target.option.label) and not (line.denies or "refuse" in line.kinds)
        # "Motel" may as well be the motel key.
        an_entry = target.trip and not kinds and find(line.text, scope.entries).values
        if only_looks or refusal or an_entry:
            return True
    things = telling(line.clause.rest)
    return is_rival(scope, things, [worth_of(each, target, topic=False) for each in things], label)


def forbids(line: Line, option: Option) -> bool:
    return bool(line.refuses & clause_of(without_its_not(option.label)).kinds)


def _points_at(line: Line, meaning: Meaning, signs: Signs, worded: bool) -> bool:
    """A verb alone will do in a tight spot, but "play the fool" is not "Play the tape"."""
    assert meaning.target
    turn, kinds, target = line.scope.turn, line.clause.kinds, meaning.target
    if "the only one" in signs and target.harmless:
        return True
    agrees = agreement(line.clause, target, words_of(meaning.name)) >= SAME_KIND
    alike = line.kinds & target.kinds
    places = {place_of(line, term, meaning) for term in telling(line.clause.rest)} - {HEARER}
    if line.clause.verb and places == {NOWHERE}:
        vague = bool(turn.contest) and kinds <= _BROAD
        pointed = not turn.roaming or ("put to them" in signs and not kinds & _BROAD)
        return (agrees and pointed and not vague) or bool(alike - kinds - _BROAD)
    hinted = signs.get("small words", 0) > 1 or "put to them" in signs
    return worded or hinted or agrees or bool(alike)
