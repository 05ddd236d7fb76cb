"""Turns one cut of an episode into the rules of a graph."""

from itertools import count
from typing import Any

from solo.case.model import Challenge
from solo.engine.conditions import COMPARE
from solo.engine.rulebook import Rulebook
from solo.script.model import (
    Branch,
    Condition,
    Do,
    Episode,
    Notice,
    Part,
    Passage,
    Prose,
    Roll,
    Test,
    field_passages,
)
from solo.text import slug
from solo.workbench.graph import Fact, Graph, Rule, Tag
from solo.workbench.routes import forks, inner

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
        for part in episode.cast.values():
            self.person(part)
        for part in episode.entries.values():
            self.entry(part)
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

    def passage(self, passage: Passage | None, *needs: Fact, tag: Tag = "") -> None:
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

    def choices(self, part: Part, at: Fact, shown_at: Fact, prefix: str) -> None:
        for choice in part.choices:
            needs = (shown_at if choice.shown else at, *self.needs(choice.condition))
            if choice.shown:
                needs += (self.either([(("has", entry),) for entry in choice.shown]),)
            taken, side = ("option", choice.key), self.forks.get(choice.key, (0, 1))
            tag: Tag = "fork" if choice.key in self.forks else ""
            self.rules.append(Rule(taken, needs, tag, choice.minutes, prefix + choice.id, side))
            self.passage(choice.body, taken)

    def scene(self, part: Part) -> None:
        episode, at = self.episode, ("scene", part.id)
        self.passage(part.body, at)
        self.choices(part, at, at, "do:")
        roaming = part.kind == ("place" if episode.places else "scene")
        for who in part.fields.get("with", ()):
            self.add(("met", who), at)
            self.add(("here" if roaming else "near", who), at)
        if pinned := part.fields.get("oracle"):
            self.add(("scene", slug(pinned)), at)
        if part.kind == "place":
            self.lead(part)
        elif part.kind in ("beat", "act"):
            self.add(at, *self.needs(part["when"]))
        elif part.kind == "event":
            self.add(at, *self.needs(part["when"]), tag="chance")
        elif part.kind == "ending":
            unjudged = episode.deadline and "let go" in part["verdict"]
            if unjudged or (episode.case.questions and part["verdict"]):
                self.add(at, *self.needs(part["when"]), tag="verdict")
        elif part.kind in self.rulebook.contests:
            self.contest(part)

    def lead(self, place: Part) -> None:
        at, lead = ("scene", place.id), self.add(("lead", place.id), *self.needs(place["opens"]))
        closes, deadline = place["closes"], self.episode.deadline
        tag: Tag = "closing" if closes is not None and not 0 < deadline <= closes else ""
        minutes = place["takes"] + (place["warrant"] or 0)
        self.rules.append(Rule(at, (lead,), tag, minutes, f"go:{place.id}"))
        self.rules += [Rule(("known", who), (at,)) for who in place["about"]]
        self.passage(place["again"], at)

    def contest(self, part: Part) -> None:
        at, fields = ("scene", part.id), self.rulebook.contests[part.kind].FIELDS
        outcomes = [key for key, field in fields.items() if field.type == "outcome"]
        for key, passage in field_passages(part).items():
            luck: Tag = "failure" if key in outcomes[-1:] else "success"
            self.passage(passage, at, tag=luck if key in outcomes else "")
        for key, field in fields.items():
            if field.type in ("person", "people") and part[key]:
                for who in part[key] if field.type == "people" else [part[key]]:
                    self.add(("met", who), at)
                    self.add(("near", who), at)

    def person(self, part: Part) -> None:
        met, known, here, near = ((sort, part.id) for sort in ("met", "known", "here", "near"))
        self.add(known, met)
        self.add(near, here)
        self.passage(part.body, met)
        self.choices(part, here, near, f"do:{part.id}:")
        self.passage(part["shrug"], near)
        if part.kind == "suspect" and (culprit := self.episode.case.culprit):
            key = "cornered" if part.id == culprit else "wrongly-accused"
            self.passage(part[key], known, tag="verdict")

    def entry(self, part: Part) -> None:
        held = self.add(("has", part.id), ("found", part.id))
        self.passage(part.body, held)
        self.passage(part.fields.get("phoned"), held, tag="chance")
        for who in filter(None, (*part["about"], part.fields.get("by"))):
            self.add(("known", who), held)
        for first, second in part.fields.get("from", ()):
            self.add(held, ("has", first), ("has", second), tag="reasoning")
        for breaker in part.fields.get("broken-by", ()):
            self.add(("broke", part.id), held, ("has", breaker), tag="reasoning")
        self.passage(part.fields.get("broken"), ("broke", part.id))

    def trial(self) -> None:
        episode, case = self.episode, self.episode.case
        for challenge in case.challenges:
            for fact in answer_facts(episode, challenge):
                self.add(("answer", challenge.id), fact)
        for part in (*episode.challenges.values(), *episode.questions.values()):
            for passage in field_passages(part).values():
                self.passage(passage, tag="verdict")
        if case.questions:
            asked = case.challenges_for(case.truth)
            named = [("known", case.culprit)] * bool(case.culprit)
            self.add(PROOF, *named, *(("answer", challenge.id) for challenge in asked))
