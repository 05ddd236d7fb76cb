"""Turns one cut of an episode into the rules of a graph."""

from itertools import count
from typing import Any

from solo.case.model import Challenge
from solo.engine import evidence
from solo.engine.actions import Choose, Go
from solo.engine.rulebook import Rulebook
from solo.engine.situation import COMPARE
from solo.script.episode import Episode
from solo.script.parts import (
    AnyScene,
    Claim,
    Clue,
    ContestScene,
    Deduction,
    EndingScene,
    Entry,
    Part,
    Person,
    Place,
    Suspect,
)
from solo.script.steps import Branch, Condition, Do, Notice, Passage, Prose, Roll, Test
from solo.text import slug
from solo.workbench.exits import forks, inner
from solo.workbench.graph import Fact, Graph, Rule, Tag

PROOF: Fact = ("proof", "")
NEVER: Fact = ("never", "")

_GIVEN = {"go": "scene", "clue": "found", "meet": "met", "arrest": "arrested"}
_GIVEN |= {"set": "level", "count": "level"}


def graph_of(episode: Episode, rulebook: Rulebook[Any, Any]) -> Graph:
    return Graph(_Builder(episode, rulebook).rules)


def answer_facts(episode: Episode, challenge: Challenge) -> list[Fact]:
    return [("broke" if e in episode.case.claims else "has", e) for e in challenge.answered_by]


class _Builder:
    def __init__(self, episode: Episode, rulebook: Rulebook[Any, Any]) -> None:
        self.episode, self.rulebook = episode, rulebook
        self.rules: list[Rule] = [Rule(("scene", episode.start), ())]
        self.forks, self.numbers = forks(episode), count()
        for part in episode.scenes.values():
            self.scene(part)
        for person in episode.cast.values():
            self.person(person)
        for entry in episode.entries.values():
            self.entry(entry)
        self.trial()

    def add(self, gives: Fact, *needs: Fact, tag: Tag = "") -> Fact:
        self.rules.append(Rule(gives, needs, tag))
        return gives

    def step(self, *needs: Fact, tag: Tag = "") -> Fact:
        return self.add(("step", str(next(self.numbers))), *needs, tag=tag)

    def either(self, ways: list[tuple[Fact, ...]]) -> Fact:
        fact = "step", str(next(self.numbers))
        self.rules += [Rule(fact, needs) for needs in ways]
        return fact

    def needs(self, condition: Condition) -> tuple[Fact, ...]:
        if isinstance(condition, bool):
            return () if condition else (NEVER,)
        if isinstance(condition, Test):
            return self.tested(condition)
        if condition.word == "or":
            return (self.either([self.needs(part) for part in condition.parts]),)
        parts = condition.parts if condition.word == "and" else ()
        return tuple(fact for part in parts for fact in self.needs(part))

    def tested(self, test: Test) -> tuple[Fact, ...]:
        if test.kind == "time":
            return (self.step(tag="closing"),) if test.compare == "<" else ()
        ruled = test.name in self.rulebook.facts or test.name in self.rulebook.traits
        if test.kind == "level" and (ruled or COMPARE[test.compare](0, test.number)):
            return ()
        return (({"seen": "scene", "accused": "known"}.get(test.kind, test.kind), test.name),)

    def passage(self, passage: Passage, *needs: Fact, tag: Tag = "") -> None:
        if not passage:
            return
        at = needs[0] if len(needs) == 1 and not tag else self.step(*needs, tag=tag)
        for step in passage:
            if isinstance(step, Prose) and step.speaker:
                self.add(("known", step.speaker), at)
            elif isinstance(step, Do) and step.verb in _GIVEN and step.name:
                self.add((_GIVEN[step.verb], step.name), at)
            elif isinstance(step, Branch):
                self.passage(step.then, at, *self.needs(step.condition))
                self.passage(step.otherwise, at)
            elif isinstance(step, Roll | Notice):
                self.passage(inner(step)[0], at, tag="success")
                self.passage(inner(step)[1], at, tag="failure")

    def choices(self, part: Part, at: Fact, shown_at: Fact, who: str) -> None:
        for choice in part.choices:
            needs = (shown_at if choice.shown else at, *self.needs(choice.condition))
            if choice.shown:
                needs += (self.either([(("has", entry),) for entry in choice.shown]),)
            taken, side = ("option", choice.key), self.forks.get(choice.key, (0, 1))
            tag: Tag = "fork" if choice.key in self.forks else ""
            self.rules.append(Rule(taken, needs, tag, choice.minutes, Choose(choice.id, who), side))
            self.passage(choice.body, taken)

    def scene(self, part: AnyScene) -> None:
        episode, at = self.episode, ("scene", part.id)
        self.passage(part.body, at)
        self.choices(part, at, at, "")
        roaming = part.kind == ("place" if episode.places else "scene")
        for who in part.people:
            self.add(("met", who), at)
            self.add(("here" if roaming else "near", who), at)
        if pinned := part.oracle:
            self.add(("scene", slug(pinned)), at)
        if isinstance(part, Place):
            self.lead(part)
        elif part.kind in ("beat", "act"):
            self.add(at, *self.needs(part.when))
        elif part.kind == "event":
            self.add(at, *self.needs(part.when), tag="chance")
        elif isinstance(part, EndingScene):
            unjudged = episode.deadline and "let go" in part.verdict
            if unjudged or (episode.case.questions and part.verdict):
                self.add(at, *self.needs(part.when), tag="verdict")
        elif isinstance(part, ContestScene):
            self.contest(part)

    def lead(self, place: Place) -> None:
        at, lead = ("scene", place.id), self.add(("lead", place.id), *self.needs(place.opens))
        closes, deadline = place.closes, self.episode.deadline
        tag: Tag = "closing" if closes is not None and not 0 < deadline <= closes else ""
        minutes = place.takes + (place.warrant or 0)
        self.rules.append(Rule(at, (lead,), tag, minutes, Go(place.id)))
        self.rules += [Rule(("known", who), (at,)) for who in place.about]
        self.passage(place.again, at)

    def contest(self, part: ContestScene) -> None:
        at, outcomes = ("scene", part.id), part.outcomes()
        for key, passage in part.passages().items():
            luck: Tag = "failure" if key in outcomes[-1:] else "success"
            self.passage(passage, at, tag=luck if key in outcomes else "")
        for who in part.people_named():
            self.add(("met", who), at)
            self.add(("near", who), at)

    def person(self, part: Person) -> None:
        met, known, here, near = ((sort, part.id) for sort in ("met", "known", "here", "near"))
        self.add(known, met)
        self.add(near, here)
        self.passage(part.body, met)
        self.choices(part, here, near, part.id)
        self.passage(part.shrug, near)
        if isinstance(part, Suspect) and (culprit := self.episode.case.culprit):
            judged = part.cornered if part.id == culprit else part.wrongly_accused
            self.passage(judged, known, tag="verdict")

    def entry(self, part: Entry) -> None:
        held = self.add(("has", part.id), ("found", part.id))
        self.passage(part.body, held)
        if isinstance(part, Clue):
            self.passage(part.phoned, held, tag="chance")
        for who in filter(None, (*part.about, part.by if isinstance(part, Claim) else "")):
            self.add(("known", who), held)
        for first, second in part.routes if isinstance(part, Deduction) else ():
            self.add(held, ("has", first), ("has", second), tag="reasoning")
        for breaker in evidence.breakers(self.episode.case, part.id):
            self.add(("broke", part.id), held, ("has", breaker), tag="reasoning")
        if isinstance(part, Claim):
            self.passage(part.broken, ("broke", part.id))

    def trial(self) -> None:
        episode, case = self.episode, self.episode.case
        for challenge in case.challenges:
            for fact in answer_facts(episode, challenge):
                self.add(("answer", challenge.id), fact)
        for part in (*episode.challenges.values(), *episode.questions.values()):
            for passage in part.passages().values():
                self.passage(passage, tag="verdict")
        if case.questions:
            asked = case.challenges_for(case.truth)
            named = [("known", case.culprit)] if case.culprit else []
            self.add(PROOF, *named, *(("answer", challenge.id) for challenge in asked))
