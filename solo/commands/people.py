"""The people whom the player knows, by name, by role, and as "him" or "her"."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from solo.commands.english import english, is_statement, telling, terms_in, words_in
from solo.commands.matching import GUESS, NEAR, Found, Thing, find, words_of
from solo.engine.turn import AnyTurn
from solo.engine.view import Person
from solo.script import steps

LONGEST_NAME = 8
HE, SHE = "he", "she"
PRONOUNS = {
    **dict.fromkeys(("he", "him", "his", "himself"), HE),
    **dict.fromkeys(("she", "her", "hers", "herself"), SHE),
}

_NOT_A_NAME = re.compile(r"(?i)about|for|if|whether|wh(at|ere|en|y|o)|how|on|regarding")
_OWNERS = re.compile(r"\S+['’]s\b")


class People:
    def __init__(self, turn: AnyTurn, known: Sequence[Person]) -> None:
        self._turn, self.known = turn, known
        self.here = [person for person in known if person.here]
        self.things = [Thing(p, p.name, (*turn.person(p.id).aka, *jobs_in(p.role))) for p in known]
        self.words = words_of(*(name for person in known for name in self.names(person)))

    def find(self, text: str) -> Found[Person]:
        """Of two who fit as well, the one who is here."""
        if not telling(text):
            titled = [p for p in self.here if words_in(p.name)[:1] == words_in(text)]
            return Found(titled, NEAR if titled else GUESS)
        # "Press 2" has nothing to do with Two-Bit Sammy.
        if text.strip().isdecimal():
            return Found([], GUESS)
        found = find(text, self.things)
        # "The desk" is no name for the desk sergeant, but "the desk guy" is.
        if not found.values and len(telling(text)) > 1:
            roles = (Thing(p, p.name, (_OWNERS.sub("", p.role),)) for p in self.known)
            *words, last = text.split()
            found = find(" ".join(words) if last.casefold() in english().anyone else text, roles)
        return Found([p for p in found.values if p.here] or found.values, found.doubt)

    def called(self, text: str) -> Person | None:
        """Whom these words hail, as "Ray" does and "it's Ray" does not."""
        found = self.find(text)
        return found.values[0] if found.sure and not is_statement(text) else None

    def addressed(self, text: str) -> tuple[Person | None, str]:
        """The person whose name opens the text, and the rest of it."""
        words = text.split()
        ends = (n for n, word in enumerate(words) if _NOT_A_NAME.fullmatch(word))
        commas = (n + 1 for n, word in enumerate(words) if word.endswith(","))
        most = min(LONGEST_NAME, next(ends, len(words)), next(commas, len(words)))
        for count in range(most, 0, -1):
            found = self.find(" ".join(words[:count]))
            if found.sure and found.doubt <= NEAR and (telling(words[count - 1]) or count == 1):
                return found.values[0], " ".join(words[count:])
        return None, text

    def names(self, person: Person) -> tuple[str, ...]:
        return next((t.label, *t.other_names) for t in self.things if t.value is person)

    def named_in(self, text: str, typed: bool = False) -> list[Person]:
        """In order of mention. In the story's own words, a name has its capital letter."""
        found: dict[str, Person] = {}
        for before, word in pairwise(["", *re.findall(r"\w+", text)]):
            for term in telling(word) if typed or word[0].isupper() or before == "the" else ():
                if len(people := self._owners.get(term.stem, [])) == 1:
                    found.setdefault(people[0].id, people[0])
        return [*found.values()]

    @cached_property
    def _owners(self) -> dict[str, list[Person]]:
        """Who answers to each word."""
        owners: dict[str, list[Person]] = {}
        for person in self.known:
            for stem in {t.stem for name in self.names(person) for t in telling(name)}:
                owners.setdefault(stem, []).append(person)
        return owners

    def jobs_of_strangers(self, label: str) -> list[str]:
        """The hero may know of a widow before being told that Verna is the one."""
        met, words = {person.id for person in self.known}, {*re.findall(r"\w+", label)} - {"The"}
        cast = self._turn.episode.cast.values()
        named = [each for each in cast if words & {*each.name.split()} and each.id not in met]
        return jobs_in(named[0].role) if len(named) == 1 else []

    def gender(self, person: Person) -> str:
        """HE, SHE or nothing: by a title or a role, or else by the prose, or else by the name."""
        known, part = english(), self._turn.person(person.id)
        name, jobs = words_in(person.name), words_in(" ".join(jobs_in(person.role)))
        for word in (*name[:1], *jobs):
            if word in known.men or word in known.women:
                return HE if word in known.men else SHE
        prose = (step for step in part.steps() if isinstance(step, steps.Prose))
        told = (steps.words_of(s.text) for s in prose if not s.speaker)
        labels = (steps.words_of(choice.label) for choice in part.choices)
        words = words_in(" ".join((*told, *labels)))
        votes = Counter(PRONOUNS[word] for word in words if word in PRONOUNS)
        votes.update({HE: len(known.men & {*name[:-1]}), SHE: len(known.women & {*name[:-1]})})
        return "" if votes[HE] == votes[SHE] else HE if votes[HE] > votes[SHE] else SHE


def jobs_in(role: str) -> list[str]:
    """The nouns that a role comes to: "widow" for "Gus's widow, who keeps the books"."""
    jobs = []
    for part in re.split(r"[,;]| and ", role):
        head = re.split(r"\b(?:of|for|who|at|in|on|to|with|from|by)\b", _OWNERS.sub("", part))[0]
        words = words_in(head)
        # "Keeps the books" and "ran the precinct" say what someone does.
        doing = len(words) > 1 and (words[1] in english().filler or re.match(r"\w{3,}s$", words[0]))
        if terms_in(head) and not doing:
            jobs.append(words[-1])
    return jobs
