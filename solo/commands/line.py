"""What can be told of a typed line by itself: its form, its verbs and whom it is said to."""

import re
from functools import cached_property
from itertools import pairwise

from solo.commands.english import (
    Kinds,
    clause_of,
    denies,
    is_question,
    is_statement,
    telling,
    terms_in,
    trimmed,
    words_in,
)
from solo.commands.matching import Words, words_of
from solo.commands.objections import is_a_charge
from solo.commands.scope import Scope

LONG = 8
TALKING = Kinds(("ask", "tell", "press"))


class Line:
    """It is taken apart once, for all the moves that it is weighed against."""

    def __init__(self, scope: Scope, text: str) -> None:
        self.scope, self.text = scope, trimmed(text)
        self.clause, self.words = clause_of(self.text), words_of(self.text)
        self.terms = [*{term.stem: term for term in telling(self.text)}.values()]
        self.length = min(len(self.terms), LONG) / LONG
        self.pairs = {*pairwise(term.stem for term in terms_in(self.text))}
        self.charge, self.denies = is_a_charge(self.text), denies(self.text)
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
        said = self.clause.kinds & TALKING or (not self.clause.verb and "," in self.text)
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
