"""The signs that a line means one move sooner than another. `weights.toml` gives their worth."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from math import log

from solo.commands.case_signs import Some, standing_of
from solo.commands.english import (
    Kinds,
    Term,
    denies,
    english,
    is_negated,
)
from solo.commands.line import Line
from solo.commands.matching import EXACT, GUESS, NEAR, words_of
from solo.commands.meanings import Meaning
from solo.commands.scoring import (
    agreement,
    asks_alike,
)
from solo.engine.actions import Go

Signs = dict[str, float]

HEARER, NOWHERE = "its hearer", "nowhere"
# Where a word of the line may be found in a move, best first.
_NAMES = ("in its name", "in another name", "like its name")
_PLACES = (*_NAMES, "in its gist", "in their story", "beside it in the story", NOWHERE)
IN_ITS_NAME = f"a word {_NAMES[0]}"
SHARES_SAID = {f"share {place}" for place in _PLACES[:4]}
WORDED = {*SHARES_SAID, "share beside it in the story"}
_AGREEMENTS = ("clashes", "is unknown", "is akin", "is of its kind", "suits it", "is its own")
VERBS = {
    "subject": Kinds(("ask",)),
    "statement": Kinds(("press", "ask")),
    "entry": Kinds(("show", "contradict", "tell", "give")),
    "answer": Kinds(("conclude",)),
    "accusation": Kinds(("accuse", "conclude", "send", "catch", "stop", "phone", "tell")),
}
_TALKING = Kinds(("ask", "tell", "persuade", "threaten", "trick"))
LONG_GIST = 100
NO_NAME = "no word in any name"


def signs_for(line: Line, meanings: Sequence[Meaning]) -> list[Signs]:
    rows = [[place_of(line, term, each) for term in line.terms] for each in meanings]
    columns = [Counter(column) for column in zip(*rows, strict=True)]
    placed = [*zip(meanings, rows, strict=True)]
    quoted = {each.hosts for each, row in placed if each.sort == "statement" and _NAMES[0] in row}
    found = []
    for meaning, row in placed:
        signs = defaultdict[str, float](float)
        words = _words(line, meaning, row, columns)
        standing = standing_of(line, meaning, _has_its_own_word(line, meaning, row))
        for sign, amount in (*words, *_wording(line, meaning), *_manner(line, meaning), *standing):
            signs[sign] += amount
        if meaning.sort == "entry":
            signs["entry: a statement is quoted too"] = meaning.hosts in quoted
        found.append({sign: amount for sign, amount in signs.items() if amount})
    return found


def _has_its_own_word(line: Line, meaning: Meaning, row: list[str]) -> bool:
    if meaning.sort != "entry":
        return False
    theirs = line.statements_of(meaning.hosts[0]).stems | english().objecting
    theirs |= line.scope.people.words.stems
    fresh = [place for term, place in zip(line.terms, row, strict=True) if term.stem not in theirs]
    found = [place for place in row if place in _PLACES[:4]]
    named = words_of(meaning.name).telling <= line.words.stems or row.count(_NAMES[0]) > 1
    described = "in its gist" in fresh and len(found) > 1
    return named or described or any(place in _NAMES for place in fresh)


def place_of(line: Line, term: Term, meaning: Meaning) -> str:
    people = line.scope.people
    hosts = () if meaning.sort == "trip" else meaning.hosts
    # Every move of a contest is made against the other side, so their name tells nothing.
    foes = line.scope.turn.scene.foes if line.scope.turn.contest else ()
    hearers = [person for person in people.here if person.id in (line.hearer, *hosts)]
    if len(foes) == 1 and term.stem in words_of(line.scope.turn.name(foes[0])).stems:
        return HEARER
    name, others = words_of(meaning.name), words_of(*meaning.other_names)
    # A word of their role, such as "cat" for a cat's owner, may be the subject too.
    for person in hearers:
        if term.stem in words_of(person.name).stems | (
            words_of(*people.names(person)).stems - name.stems
        ):
            return HEARER
    doubt, gist = name.doubt(term), words_of(*meaning.gist)
    own = name.telling - line.words.stems - people.words.stems
    found = (
        doubt == EXACT,
        term.stem in others.stems,
        (doubt is not None and doubt < GUESS) or others.has_synonym(term) or name.overlaps(term),
        term.stem in gist.stems or gist.has_synonym(term),
        meaning.sort == "entry" and line.statements_of(hosts[0]).doubt(term) in (EXACT, NEAR),
        any(term.stem in each.stems and own & each.stems for each in line.story),
        True,
    )
    return _PLACES[found.index(True)]


def _words(line: Line, meaning: Meaning, row: list[str], columns: list[Counter[str]]) -> Some:
    """A word counts for less, the more moves it fits as well or better."""
    verb = words_of(line.clause.verb).stems
    fits = [
        (term, place, column)
        for term, place, column in zip(line.terms, row, columns, strict=True)
        if place != HEARER and (place in _NAMES or term.stem not in verb)
    ]
    for term, place, column in fits:
        better = sum(column[each] for each in _PLACES[: _PLACES.index(place)])
        scale, share = len(fits) ** -0.5, (column[place] + better) ** -0.5
        if place == NOWHERE:
            named = any(column[each] for each in _NAMES)
            person = term.stem in line.scope.people.words.stems
            yield f"lacks {'a person' if person else 'a rival word' if named else 'a word'}", scale
            yield f"{meaning.sort}: lacks a word", scale
        else:
            yield f"a word {place}", share
            yield f"share {place}", 1 / len(fits)
            yield (
                "a word of the last reply",
                share * scale * (term.stem in line.scope.last_reply.stems),
            )
            yield "its last word", share * (term is fits[-1][0])
            yield "a word in a long gist", share * (place == "in its gist") * _size(meaning)
            yield f"{meaning.sort}: {'named' if place in _NAMES else 'described'}", share * scale
    yield "no word anywhere", bool(fits) and all(place == NOWHERE for _, place, _ in fits)
    yield NO_NAME, bool(fits) and not any(place in _NAMES for place in row)
    yield "every word in a name", bool(fits) and all(place in _NAMES for _, place, _ in fits)


def _size(meaning: Meaning) -> float:
    """The more a gist says, the likelier it is to have a word by chance."""
    return log(1 + len(words_of(*meaning.gist).telling)) / log(LONG_GIST)


def _wording(line: Line, meaning: Meaning) -> Some:
    name = words_of(meaning.name)
    said = [line.words.doubt(term) is not None for term in name.terms if not term.soft]
    yield "share of its name", sum(said) / max(1, len(said))
    yield "the last word of its name", bool(said) and said[-1]
    small = (line.words.stems - line.words.telling - english().slight) & name.stems
    yield "small words" if meaning.target else "small words, in talk", min(2, len(small))
    yield "pairs of words", min(2, len(line.pairs & {*pairwise(t.stem for t in name.terms)}))
    yield "all of its name", bool(said) and all(said)
    yield "both ask alike", asks_alike(line.text, meaning.name)
    yield "one refuses", is_negated(line.text) != is_negated(meaning.name)
    yield "both deny", line.denies and denies(meaning.name)


def _found_there(line: Line, meaning: Meaning) -> Sequence[str]:
    turn, step = line.scope.turn, meaning.option.step
    return turn.present(turn.place(step.place)) if isinstance(step, Go) else ()


def _manner(line: Line, meaning: Meaning) -> Some:
    target, sort, scope, kinds = meaning.target, meaning.sort, line.scope, line.clause.kinds
    yield f"{sort}: {line.form}", 1
    yield f"{sort}: spoken", line.spoken
    yield f"{sort}: a charge", line.charge
    yield f"{sort}: a denial", line.denies
    yield f"{sort}: long", line.length
    yield f"{sort}: in a contest", bool(scope.turn.contest)
    if meaning.hosts and sort != "trip":
        theirs = line.named & {*meaning.hosts}
        yield "put to them" if theirs else "put to another", bool(line.named)
        yield "put to a bystander", not theirs and scope.last_addressed not in ("", *meaning.hosts)
    if not target:
        yield f"{sort}: {'its' if kinds & VERBS[sort] else 'another'} verb", bool(kinds)
        return
    yield f"the verb {_AGREEMENTS[agreement(line.clause, target, words_of(meaning.name))]}", 1
    yield "a later verb is of its kind", min(2, len(line.kinds & target.kinds - kinds))
    yield "some verb suits it", bool(line.kinds & target.stock)
    yield "only looks", "look" in kinds and not target.kinds & {"look", "search"}
    yield "folded away", target.folded and not target.trip
    yield "spoken, and it talks", line.spoken and bool(target.kinds & _TALKING)
    yield "in a contest, and no order", bool(scope.turn.contest) and not kinds
    yield "trip: to the person named", not line.absent.isdisjoint(_found_there(line, meaning))
    yield "trip: for another deed", target.trip and bool(kinds) and not kinds & target.kinds
    yield "going back", meaning.option.group == "back"
    yield "risky", bool(meaning.option.risk)
    yield "a look, and it looks", bool(kinds & target.kinds & {"look", "search"})
    yield (
        "no order, and it is dear",
        line.form != "an order" and not (kinds or target.costless) and scope.turn.roaming,
    )
    yield "no verb is of its kind", bool(target.kinds and not line.kinds & target.kinds)
    yield "the only one", len(scope.menu.options) == 1
