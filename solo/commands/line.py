"""What can be told of a typed line by itself: its form, its verbs and whom it is said to."""

import re
from functools import cached_property
from itertools import pairwise

from solo.commands.english import (
    Kinds,
    clause_of,
    denies,
    is_opinion,
    is_question,
    is_statement,
    telling,
    terms_in,
    trimmed,
    without_its_not,
    words_in,
)
from solo.commands.matching import Words, words_of
from solo.commands.objections import is_a_charge
from solo.commands.scope import Scope
from solo.engine.showing import statements

LONG = 8
TALKING = Kinds(("ask", "tell", "press"))
_OF_THE_MIND = TALKING | {"look", "listen", "conclude"}


class Line:
    """It is taken apart once, for all the moves that it is weighed against."""

    def __init__(self, scope: Scope, text: str, typed: str = "") -> None:
        """`text` is the plain command that it comes to, which may have lost words as `typed`."""
        self.scope, self.text, self.typed = scope, trimmed(text), trimmed(typed or text)
        self.raw = typed or text
        both = dict.fromkeys((self.text, self.typed))
        self.clause, self.words = clause_of(self.text), words_of(*both)
        self.terms = [*{term.stem: term for each in both for term in telling(each)}.values()]
        self.length = min(len(self.terms), LONG) / LONG
        self.pairs = {*pairwise(term.stem for term in terms_in(self.typed))}
        self.charge, self.denies = is_a_charge(self.typed), denies(self.typed)
        you = {"you", "your", "yours", "youre", "u"} & {*words_in(self.typed)}
        self.to_you = bool(you) and bool(scope.people.here or scope.turn.contest)
        named = scope.people.named_in(self.text, typed=True)
        self.named = {person.id for person in named if person.here}
        self.absent = {person.id for person in named} - self.named
        if self.absent and not self.to_you:
            # "Was Boris here last night?" asks about Boris, and for no alibi.
            self.terms = [term for term in self.terms if term.stem != "alibi" or not term.implied]
        self._said: dict[str, Words] = {}

    @cached_property
    def kinds(self) -> Kinds:
        """Those of every verb in it, as in "I plant my feet and slug him"."""
        words = [*self.text.split(), *self.typed.split()]
        clauses = (clause_of(" ".join(words[n : n + 3])) for n in range(len(words)))
        return Kinds(kind for clause in clauses for kind in clause.kinds)

    @cached_property
    def form(self) -> str:
        last = re.split(r"[,.!] ", self.text)[-1]
        request = re.match(
            r"(?i)(?:\w+, )?(?:(?:can|could|would|will) you|can we) (?:please )?(.+)",
            self.text.rpartition("? ")[2],
        )
        if request and (deed := clause_of(request[1])).verb and not deed.kinds & _OF_THE_MIND:
            return "an order"
        if "ask" in self.clause.kinds or is_question(self.text) or is_question(last):
            return "a question"
        if self.clause.verb:
            return "an order"
        said = (trimmed(each) for each in self.text.split(", ")[:2])
        return "a remark" if any(map(is_statement, (self.text, *said))) else "a phrase"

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
    def is_a_thought(self) -> bool:
        """Whether it says what is so, and to nobody in particular."""
        orders = (clause_of(part).verb for part in re.split(r"[.!;,] (?:so )?", self.typed)[1:])
        free = self.scope.turn.roaming and not self.scope.menu.prompt
        # Somebody who is only a voice on the radio can be shown nothing.
        hailed = self.scope.people.called(self.text.partition(",")[0])
        aloud = self.spoken and not (hailed and not hailed.here)
        return self.form == "a remark" and free and not (aloud or any(orders))

    @cached_property
    def refuses(self) -> Kinds:
        """The kinds of verb that it says not to do."""
        deed = without_its_not(self.text)
        return clause_of(deed).kinds if deed != self.text else Kinds()

    @cached_property
    def is_opinion(self) -> bool:
        return is_opinion(self.text)

    def statements_of(self, who: str) -> Words:
        if who not in self._said:
            said = statements(self.scope.turn, who).values()
            self._said[who] = words_of(*(each.label for each in said))
        return self._said[who]

    @property
    def asks_who(self) -> bool:
        """As "who is the chauffeur?" does, of somebody who is known."""
        _, who, name = re.sub(r"(?i)^who(['’]?s| is) ", "who is ", self.text).partition("who is ")
        return bool(who) and self.scope.people.find(name).sure

    def asks_where(self, who: str) -> bool:
        """As "where can I find Teddy?" does."""
        where = re.search(r"(?i)\bwhere(['’]s| is| (can|do|would) (i|we) find) ", self.text)
        return bool(where) and who in self.absent

    def is_about(self, entry: str) -> bool:
        """Whether it is a question that ends in the whole name of an entry."""
        name = [term.stem for term in telling(self.scope.turn.episode.name_of(entry))]
        asks = self.form == "a question" and not self.charge and len(name) > 1
        return asks and [term.stem for term in telling(self.text)][-len(name) :] == name

    def says_only(self, *names: str) -> bool:
        """Whether it is an order with no word but for these, and the name of its hearer."""
        people = self.scope.people
        hearers = (name for person in people.here for name in people.names(person))
        known = words_of(self.clause.verb, *hearers, *names)
        asks = {"who", "what", "where", "when", "why", "how"} & {*words_in(self.clause.rest)}
        return bool(self.clause.verb) and not asks and self.words.telling <= known.stems
