"""The moves that a line never means, however likely their signs may make them seem."""

import re

from solo.commands.case_signs import NO_WORD_OF_ITS_OWN, TELLS_AGAINST_THEM
from solo.commands.english import Kinds, clause_of, is_negated, telling, without_its_not
from solo.commands.line import TALKING, Line
from solo.commands.matching import EXACT, NEAR, find, words_of
from solo.commands.meanings import Meaning
from solo.commands.ordinals import place_in
from solo.commands.scoring import CLASH, ROUGH, SAME_KIND, agreement, is_rival, worth_of
from solo.commands.signs import HEARER, NOWHERE, VERBS, WORDED, Signs, place_of
from solo.commands.targets import SPEAKING, Target
from solo.engine.actions import AskAbout, Conclude, Enter, Press, Show, Tactic
from solo.engine.evidence import Effect, effect_of
from solo.present.options import Option

LONGEST_ORDER = 4

# These say next to nothing without their object.
_BROAD = Kinds(("look", "search", "open", "take", "use", "go", "ask", "tell", "give", "show"))
# These are never another way to say what an option does.
_THEIR_OWN_DEEDS = ROUGH | {"sense", "rest", "thank", "consume"}
_IDLE = (Effect.NOTHING, Effect.NO_COMMENT)


def is_ruled_out(line: Line, meaning: Meaning, signs: Signs) -> bool:
    hosts = () if meaning.sort == "trip" else meaning.hosts
    if hosts and line.hearer not in ("", *hosts):
        return True
    worded = not signs.keys().isdisjoint(WORDED)
    if target := meaning.target:
        other = _is_another_deed(line, target) or _is_not_said_so(line, target)
        return other or not _points_at(line, meaning, signs, worded)
    if not worded or _is_another_order(line, meaning):
        return True
    match step := meaning.option.step:
        case Show():
            return _is_no_such_evidence(line, step, signs)
        case Press() | AskAbout():
            # "You weren't in bed" contradicts a statement, and does not ask for more of it.
            return line.charge and line.form != "a question" and not line.clause.kinds
        case Conclude():
            # A question is for whoever is here, unless it is the board's own.
            its_own = line.words.telling <= words_of(meaning.name).stems
            asks = (
                line.typed.endswith("?") and (line.scope.people.here or line.spoken) and not its_own
            )
            said = line.hearer and (line.clause.kinds or line.to_you)
            return bool(said or asks) or not _is_on_the_question(line, meaning)
    return False


def _is_on_the_question(line: Line, meaning: Meaning) -> bool:
    """Any thing fits any blank for a thing, so one word of an answer says nothing by itself."""
    asked, given = words_of(meaning.name), meaning.given.words
    shared = any(asked.doubt(term) in (EXACT, NEAR) for term in line.terms)
    evidence = words_of(*meaning.gist).stems
    apt = given and any(words_of(word.label).telling & evidence for word in given[0])
    somebody = given and any(word.id in line.scope.turn.episode.cast for word in given[0])
    return bool(shared or apt or somebody or not given[1:]) or sum(map(bool, given)) > 1


def _is_another_order(line: Line, meaning: Meaning) -> bool:
    """As "look at the log" is, however well the log would do as evidence."""
    kinds = line.clause.kinds
    # The 2 of "press 2" is no word of an entry's.
    if (kinds and place_in(line.clause.rest)) or kinds - {"test"} in ({"connect"}, {"wait"}):
        return True
    reworded = clause_of(line.typed).verb != line.clause.verb
    if line.spoken or reworded or len(line.terms) > LONGEST_ORDER:
        return False
    its_own = (
        meaning.sort == "answer"
        and words_of(line.clause.verb).telling & words_of(meaning.name).stems
    )
    return bool(kinds) and not (its_own or kinds & (VERBS[meaning.sort] | TALKING))


def _is_no_such_evidence(line: Line, shown: Show, signs: Signs) -> bool:
    # The game must never find the proof for a player who has only denied the statement.
    if NO_WORD_OF_ITS_OWN in signs and TELLS_AGAINST_THEM in signs:
        return True
    # What means nothing to them can cost time, so it is never shown on a guess.
    turn = line.scope.turn
    named = words_of(turn.episode.name_of(shown.entry)).telling <= line.words.stems
    meant = named or line.charge or line.clause.kinds & VERBS["entry"]
    return not meant and effect_of(turn, shown.who, shown.entry) in _IDLE


def _is_not_said_so(line: Line, target: Target) -> bool:
    """Talk is no way to try a combination or to fight, and "don't" is no way to do a thing."""
    step, talks = target.option.step, target.kinds & TALKING
    said = line.hearer or (line.form == "a question" and line.scope.people.here)
    about = re.match(r"(?i)(ask|press|question)\b.* (about|on) ", line.text)
    if not talks and ((said and isinstance(step, Enter)) or (about and isinstance(step, Tactic))):
        return True
    return bool(line.refuses) and forbids(line, target.option) != is_negated(target.option.label)


def _is_another_deed(line: Line, target: Target) -> bool:
    scope, kinds, label = line.scope, line.clause.kinds, words_of(target.option.label)
    if agreement(line.clause, target, label) == CLASH and not line.kinds & target.kinds:
        taken = not kinds & _BROAD and line.has_an_options_verb
        # A question for somebody who is away is no reason to search their garage.
        away = scope.people.addressed(line.clause.rest)[0] and not line.hearer
        unasked = (kinds == {"ask"} and away and not target.hosts) or kinds == {"phone"}
        if kinds & _THEIR_OWN_DEEDS or taken or (unasked and target.trip):
            return True
    if target.trip and line.clause.verb in ("compare", "connect", "combine"):
        return line.clause.verb not in target.verbs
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
        pointed = pointed or bool(kinds & target.stock and not target.trip)
        return (agrees and pointed and not vague) or bool(alike - kinds - _BROAD)
    # A question for somebody is no reason to do something else with them.
    aside = line.form == "a question" and not target.kinds & SPEAKING
    hinted = signs.get("small words", 0) > 1 or ("put to them" in signs and not aside)
    return worded or hinted or agrees or bool(alike)
