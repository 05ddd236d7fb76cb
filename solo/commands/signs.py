"""The signs that a line means one move sooner than another. `weights.toml` gives their worth."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from solo.commands.english import (
    Kinds,
    Term,
    clause_of,
    is_negated,
    is_question,
    is_statement,
    telling,
    terms_in,
    trimmed,
    words_in,
)
from solo.commands.matching import EXACT, GUESS, Words, find, words_of
from solo.commands.meanings import Meaning
from solo.commands.objections import is_a_charge
from solo.commands.scope import Scope
from solo.commands.scoring import (
    CLASH,
    ROUGH,
    SAME_KIND,
    agreement,
    asks_alike,
    is_rival,
    worth_of,
)

Signs = dict[str, float]
_Some = Iterator[tuple[str, float]]

# Where a word of the line may be found in a move, best first.
_NAMES = ("in its name", "in another name", "like its name")
_PLACES = (*_NAMES, "in its gist", "beside it in the story", "nowhere")
SHARES_SAID = {f"share {place}" for place in _PLACES[:4]}
_HEARER = "its hearer"
_AGREEMENTS = ("clashes", "is unknown", "is akin", "is of its kind", "suits it", "is its own")
_VERBS = {
    "subject": Kinds(("ask",)),
    "statement": Kinds(("press", "ask")),
    "entry": Kinds(("show", "contradict", "tell", "give")),
    "answer": Kinds(("conclude",)),
}
_NOT = re.compile(r"(?i)n['’]t\b|\b(not|never|no|dont|wont|refuse|without)\b")
LONG = 8
EVERY_WORD = "every word in a name"
_TALKING = Kinds(("ask", "tell", "press"))
_JOINTS = frozenset(("and", "or", "but", "so", "is", "was", "it", "that", "for", "with"))
# These say next to nothing without their object.
_BROAD = Kinds(("look", "search", "open", "take", "use", "go", "ask", "tell", "give", "show"))
# These are never another way to say what an option does.
_THEIR_OWN_DEEDS = ROUGH | {"sense", "rest", "thank", "consume"}


class Line:
    """A typed line, taken apart once for all the moves that it is weighed against."""

    def __init__(self, scope: Scope, text: str) -> None:
        self.scope, self.text = scope, trimmed(text)
        self.clause, self.words = clause_of(self.text), words_of(self.text)
        self.terms = [*{term.stem: term for term in telling(self.text)}.values()]
        self.length = min(len(self.terms), LONG) / LONG
        self.pairs = {*pairwise(term.stem for term in terms_in(self.text))}
        self.charge, self.denies = is_a_charge(self.text), bool(_NOT.search(self.text))
        you = {"you", "your", "youre", "u"} & {*words_in(self.text)}
        self.to_you = bool(you) and bool(scope.people.here or scope.turn.contest)
        named = scope.people.named_in(self.text, typed=True)
        self.named = {person.id for person in named if person.here}

    @cached_property
    def kinds(self) -> Kinds:
        """Those of every verb in it, as in "I plant my feet and slug him"."""
        words = self.text.split()
        clauses = (clause_of(" ".join(words[n : n + 3])) for n in range(len(words)))
        return Kinds(kind for clause in clauses for kind in clause.kinds)

    @cached_property
    def form(self) -> str:
        last = re.split(r"[,.!] ", self.text)[-1]
        if "ask" in self.clause.kinds or is_question(self.text) or is_question(last):
            return "a question"
        if self.clause.verb:
            return "an order"
        return "a remark" if is_statement(self.text) else "a phrase"

    @cached_property
    def spoken(self) -> bool:
        """Whether it is said to someone, by name or as "you"."""
        first, *rest = self.text.split(",")
        hailed = rest and any(map(self.scope.people.called, (first, rest[-1])))
        return bool(hailed) or self.to_you

    @cached_property
    def hearer(self) -> str:
        """Whoever is here and is named first, as in "ask Ray…" or "Ray, where were you?"."""
        said = self.clause.kinds & _TALKING or (not self.clause.verb and "," in self.text)
        person, _ = self.scope.people.addressed(self.clause.rest)
        return person.id if said and person and person.here else ""

    @cached_property
    def has_an_options_verb(self) -> bool:
        return any(self.clause.verb in t.verbs for t in self.scope.targets if not t.folded)

    @cached_property
    def story(self) -> list[Words]:
        """The sentences of the scene that have a word of it."""
        sentences = map(words_of, self.scope.prose)
        return [each for each in sentences if each.stems & self.words.telling]

    @property
    def asks_who(self) -> bool:
        """As "who is the chauffeur?" does, of somebody who is known."""
        _, who, name = re.sub(r"(?i)^who(['’]?s| is) ", "who is ", self.text).partition("who is ")
        return bool(who) and self.scope.people.find(name).sure

    def names(self, who: str) -> bool:
        """Whether they are named in its first few words."""
        named = self.scope.people.named_in(" ".join(self.text.split()[:3]), typed=True)
        return who in (person.id for person in named)

    def says_only(self, *names: str) -> bool:
        """Whether it is an order with no word but for these, and the name of its hearer."""
        people = self.scope.people
        hearers = (name for person in people.here for name in people.names(person))
        known = words_of(self.clause.verb, *hearers, *names)
        asks = {"who", "what", "where", "when", "why", "how"} & {*words_in(self.clause.rest)}
        return bool(self.clause.verb) and not asks and self.words.telling <= known.stems


def is_ruled_out(line: Line, meaning: Meaning, signs: Signs) -> bool:
    """However likely a move may seem, the line has to point at it, and ask for nothing else."""
    target, kinds, roaming = meaning.target, line.clause.kinds, line.scope.turn.roaming
    if (
        line.hearer
        and meaning.hosts
        and meaning.sort != "trip"
        and line.hearer not in meaning.hosts
    ):
        return True
    worded = any(sign.startswith("a word ") for sign in signs)
    if not target:
        spoken = not kinds or line.spoken or kinds & (_VERBS[meaning.sort] | _TALKING)
        return not (worded and spoken) or (meaning.sort == "answer" and line.to_you)
    label, things = words_of(meaning.name), telling(line.clause.rest)
    verbs, alike = agreement(line.clause, target, label), line.kinds & target.kinds
    places = {_place(line, term, meaning) for term in things} - {_HEARER}
    # In "play the fool", the verb is all that it shares with "Play the tape".
    vague = bool(line.scope.turn.contest) and kinds <= _BROAD
    carried = not roaming and verbs >= SAME_KIND and not vague
    faults = (
        verbs == CLASH and not alike and kinds & _THEIR_OWN_DEEDS,
        verbs == CLASH and not (alike or kinds & _BROAD) and line.has_an_options_verb,
        is_negated(meaning.name) and not (line.denies or line.kinds & {"refuse"} or not roaming),
        target.trip and not kinds and find(line.text, line.scope.entries).values,
        verbs == CLASH and kinds == {"ask"} and target.trip and not target.hosts,
        "look" in kinds and roaming and not (target.harmless or target.kinds & {"look", "search"}),
        is_rival(line.scope, things, [worth_of(t, target, topic=False) for t in things], label),
        line.clause.verb and places == {"nowhere"} and not (carried or alike - kinds - _BROAD),
    )
    hinted = signs.get("small words", 0) > 1 or "put to them" in signs
    hinted = hinted or ("the only one" in signs and target.harmless)
    return any(faults) or not (worded or hinted or alike or verbs >= SAME_KIND)


def signs_for(line: Line, meanings: Sequence[Meaning]) -> list[Signs]:
    rows = [[_place(line, term, each) for term in line.terms] for each in meanings]
    columns = [Counter(column) for column in zip(*rows, strict=True)]
    placed = [*zip(meanings, rows, strict=True)]
    quoted = {each.hosts for each, row in placed if each.sort == "statement" and _NAMES[0] in row}
    found = []
    for meaning, row in placed:
        signs = defaultdict[str, float](float)
        words = _words(line, meaning, row, columns)
        for sign, amount in (*words, *_wording(line, meaning), *_manner(line, meaning)):
            signs[sign] += amount
        if meaning.sort == "entry":
            signs["entry: a statement is quoted too"] = meaning.hosts in quoted
        found.append({sign: amount for sign, amount in signs.items() if amount})
    return found


def _place(line: Line, term: Term, meaning: Meaning) -> str:
    people = line.scope.people
    hearers = (p for p in people.here if p.id in meaning.hosts and meaning.sort != "trip")
    if any(term.stem in words_of(*people.names(person)).stems for person in hearers):
        return _HEARER
    name, others = words_of(meaning.name), words_of(*meaning.other_names)
    doubt, gist = name.doubt(term), words_of(*meaning.gist)
    own = name.telling - line.words.stems - people.words.stems
    found = (
        doubt == EXACT,
        term.stem in others.stems,
        (doubt is not None and doubt < GUESS) or others.has_synonym(term) or name.overlaps(term),
        term.stem in gist.stems or gist.has_synonym(term),
        any(term.stem in each.stems and own & each.stems for each in line.story),
        True,
    )
    return _PLACES[found.index(True)]


def _words(line: Line, meaning: Meaning, row: list[str], columns: list[Counter[str]]) -> _Some:
    """A word counts for less, the more moves it fits as well or better."""
    verb = words_of(line.clause.verb).stems
    fits = [
        (term, place, column)
        for term, place, column in zip(line.terms, row, columns, strict=True)
        if place != _HEARER and (place in _NAMES or term.stem not in verb)
    ]
    for term, place, column in fits:
        better = sum(column[each] for each in _PLACES[: _PLACES.index(place)])
        scale, share = len(fits) ** -0.5, (column[place] + better) ** -0.5
        if place == "nowhere":
            named = any(column[each] for each in _NAMES)
            person = term.stem in line.scope.people.words.stems
            yield f"lacks {'a person' if person else 'a rival word' if named else 'a word'}", scale
        else:
            yield f"a word {place}", share
            yield f"share {place}", 1 / len(fits)
            yield f"{meaning.sort}: {'named' if place in _NAMES else 'described'}", share * scale
    yield "no word in any name", bool(fits) and not any(place in _NAMES for place in row)
    yield EVERY_WORD, bool(fits) and all(place in _NAMES for _, place, _ in fits)


def _wording(line: Line, meaning: Meaning) -> _Some:
    name = words_of(meaning.name)
    said = [line.words.doubt(term) is not None for term in name.terms if not term.soft]
    yield "share of its name", sum(said) / max(1, len(said))
    yield "the last word of its name", bool(said) and said[-1]
    yield "small words", min(3, len((line.words.stems - line.words.telling - _JOINTS) & name.stems))
    yield "pairs of words", min(2, len(line.pairs & {*pairwise(t.stem for t in name.terms)}))
    yield "all of its name", bool(said) and all(said)
    yield "both ask alike", asks_alike(line.text, meaning.name)
    yield "one refuses", is_negated(line.text) != is_negated(meaning.name)
    yield "both deny", line.denies and bool(_NOT.search(meaning.name))


def _manner(line: Line, meaning: Meaning) -> _Some:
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
        yield f"{sort}: {'its' if kinds & _VERBS[sort] else 'another'} verb", bool(kinds)
        yield "answer: not ready", sort == "answer" and not scope.offer(meaning.option.step)
        return
    yield f"the verb {_AGREEMENTS[agreement(line.clause, target, words_of(meaning.name))]}", 1
    yield "a later verb is of its kind", min(2, len(line.kinds & target.kinds - kinds))
    yield "some verb suits it", bool(line.kinds & target.stock)
    yield "only looks", "look" in kinds and not target.kinds & {"look", "search"}
    yield f"{'trip' if target.trip else 'option'}: folded away", target.folded
    yield "going back", meaning.option.group == "back"
    yield "risky", bool(meaning.option.risk)
    yield "a look, and it looks", bool(kinds & target.kinds & {"look", "search"})
    yield "no order, and it is dear", not (kinds or target.costless) and scope.turn.roaming
    yield "no verb is of its kind", bool(target.kinds and not line.kinds & target.kinds)
    yield "the only one", len(scope.menu.options) == 1
