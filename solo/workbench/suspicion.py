"""Whom or what the evidence in hand points at. Nothing here looks at the truth."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from functools import cache, partial

from solo.case import solver
from solo.case.model import WHO, Challenge, Question
from solo.engine import evidence
from solo.script.episode import Episode
from solo.script.parts import Entry
from solo.script.steps import Prose, words_of

_SMALL = ("the", "a", "an", "of", "in", "mr", "mrs", "miss")


class Suspicion:
    """Weighs the answers to one question of the accusation."""

    def __init__(self, episode: Episode, question: Question) -> None:
        self._case, self._question = episode.case, question
        # A bot weighs the same entries again after every find.
        self._subjects = cache(partial(_subjects, episode, choices=question.choices))

    def weights(
        self, held: Collection[str], meeting: Mapping[str, list[str]]
    ) -> dict[str, tuple[int, int]]:
        """For each answer that is not cleared, the challenges met in a way that points at it, and
        then the other entries that do. `meeting` has the entries in hand for each challenge."""
        case, choices = self._case, self._question.choices
        charges, remarks = Counter[str](), Counter[str]()
        for challenge in case.challenges:
            named = self._charged(challenge, meeting.get(challenge.id, []))
            asked_of = {*challenge.against} & choices.keys()
            charges.update(named & asked_of if asked_of else named)
        # Everybody has something said of them, so against a person only a challenge counts.
        if self._question.id != WHO or not case.challenges:
            remarks.update(name for entry in held for name in self._subjects(entry))
        cleared = solver.cleared(case, held)
        return {name: (charges[name], remarks[name]) for name in choices if name not in cleared}

    def _charged(self, challenge: Challenge, entries: list[str]) -> set[str]:
        # What breaks a claim meets a challenge in the claim's name.
        used = (
            answer
            for answer in challenge.answered_by
            if {answer, *evidence.breakers(self._case, answer)}.intersection(entries)
        )
        said = challenge.sentence.answers[0] if challenge.sentence and entries else ()
        named = {name for answer in used for name in self._subjects(answer)}
        return named | {word for word in said if word in self._question.choices}


def likeliest(weighed: Mapping[str, tuple[int, int]]) -> list[str]:
    most = max(weighed.values(), default=None)
    return [name for name, weight in weighed.items() if weight == most]


def _subjects(episode: Episode, name: str, choices: Mapping[str, str]) -> set[str]:
    """The answers that an entry is about. Failing that, those that its parts are, or it names."""
    case, entries = episode.case, episode.entries
    if name not in entries:
        return set()
    cleared = case.deductions[name].clears if name in case.deductions else ()
    parts = [entries[each] for each in solver.parts_of(case, [name]) if each in entries]
    for find in (_marked, _named):
        for among in ([entries[name]], parts):
            if found := {s for entry in among for s in find(episode, entry, choices)} - {*cleared}:
                return found
    return set()


def _marked(episode: Episode, entry: Entry, choices: Mapping[str, str]) -> set[str]:
    deduction = episode.case.deductions.get(entry.id)
    said = deduction.sentence.answers[0] if deduction and deduction.sentence else ()
    return {*entry.about, *entry.people_named(), *said}.intersection(choices)


def _named(episode: Episode, entry: Entry, choices: Mapping[str, str]) -> set[str]:
    prose = (words_of(step.text) for step in entry.body if isinstance(step, Prose))
    text = "-".join(("", *re.findall(r"\w+", " ".join((entry.name, *prose)).casefold()), ""))
    people = Counter(word for who in episode.cast for word in who.split("-"))

    def names(answer: str) -> list[str]:
        own = [word for word in answer.split("-") if people[word] == 1 and word not in _SMALL]
        return [answer, *own] if answer in episode.cast else [answer]

    return {answer for answer in choices if any(f"-{name}-" in text for name in names(answer))}
