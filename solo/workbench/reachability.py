"""Turns one cut of an episode into the rules of a graph."""

from itertools import count
from typing import Any

from solo.case.model import Challenge, Sentence
from solo.engine import evidence
from solo.engine.actions import Choose, Enter, Go
from solo.engine.rulebook import Rulebook
from solo.engine.situation import COMPARE
from solo.script.episode import Episode
from solo.script.parts import (
    AnyScene,
    Beat,
    Claim,
    Clue,
    ContestScene,
    Deduction,
    EndingScene,
    Entry,
    Part,
    Person,
    Place,
    Statement,
    Suspect,
)
from solo.script.steps import Branch, Condition, Do, Notice, Passage, Prose, Roll, Test
from solo.text import slug
from solo.workbench.exits import forks, inner
from solo.workbench.graph import Fact, Graph, Rule, Tag

PROOF: Fact = ("proof", "")
NEVER: Fact = ("never", "")

_GIVEN = {"go": "scene", "clue": "found", "meet": "met", "arrest": "arrested"}
_GIVEN |= {"set": "level", "count": "level", "win": "won", "lose": "lost", "escape": "escaped"}


def graph_of(episode: Episode, rulebook: Rulebook[Any, Any]) -> Graph:
    return Graph(_Builder(episode, rulebook).rules)


def answer_facts(episode: Episode, challenge: Challenge) -> list[Fact]:
    return [("broke" if e in episode.case.claims else "has", e) for e in challenge.answered_by]


def word_facts(sentence: Sentence, answer: tuple[str, ...]) -> tuple[Fact, ...]:
    return tuple(
        (f"{kind} word", word) for kind, word in zip(sentence.frame.kinds, answer, strict=True)
    )


class _Builder:
    def __init__(self, episode: Episode, rulebook: Rulebook[Any, Any]) -> None:
        self.episode, self.rulebook = episode, rulebook
        self.rules: list[Rule] = [Rule(("scene", episode.start), ())]
        self.entry_names = {e for p in episode.parts() for c in p.choices for e in c.shown}
        self.entry_names |= episode.entries.keys()
        self.forks, self.numbers = forks(episode), count()
        for part in episode.scenes.values():
            self.scene(part)
        for person in episode.cast.values():
            self.person(person)
        for entry in episode.entries.values():
            self.entry(entry)
        for fact, words in episode.words.items():
            self.rules += [Rule((f"{word.kind} word", word.id), (fact,)) for word in words]
        for stake in episode.stakes.values():
            self.add(("won", stake.id), *self.needs(stake.won_if))
            self.add(("lost", stake.id), *self.needs(stake.lost_if))
            for end in (stake.otherwise, *(["lost"] if stake.until else [])):
                self.add((end, stake.id), tag="verdict")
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
        if test.kind == "verdict":
            return (self.step(tag="verdict"),)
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
            needs = (at if choice.listed else shown_at, *self.needs(choice.condition))
            needs += tuple(("has", entry) for entry in choice.revealed_by)
            if not choice.listed:
                needs += (self.either([*map(self.subject, (*choice.shown, *choice.asked))]),)
            taken, side = ("option", choice.key), self.forks.get(choice.key, (0, 1))
            tag: Tag = "fork" if choice.key in self.forks else ""
            action = Enter(choice=choice.id, who=who) if choice.typed else Choose(choice.id, who)
            self.rules.append(Rule(taken, needs, tag, choice.minutes, action, side))
            self.passage(choice.body, taken)
            self.passage(choice.wrong, at, tag="chance")

    def subject(self, name: str) -> tuple[Fact, ...]:
        """What a player needs, to bring something up. Any other topic is theirs to think of."""
        episode = self.episode
        if name in episode.cast:
            return (("known", name),)
        if name in episode.places:
            return (("place", name),)
        return (("has", name),) if name in self.entry_names else ()

    def sayable(self, sentence: Sentence | None) -> tuple[Fact, ...]:
        if not sentence:
            return ()
        return (self.either([word_facts(sentence, answer) for answer in sentence.answers]),)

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
            lit = self.add(at, *self.needs(part.when))
            self.passage(part.warning if isinstance(part, Beat) else (), lit)
        elif part.kind == "event":
            self.add(at, *self.needs(part.when), tag="chance")
        elif isinstance(part, EndingScene):
            unjudged = episode.deadline and "let go" in part.verdict
            if unjudged or (episode.case.questions and part.verdict):
                self.add(at, *self.needs(part.when), tag="verdict")
        elif isinstance(part, ContestScene):
            self.contest(part)

    def lead(self, place: Place) -> None:
        at, told = ("scene", place.id), (("has", entry) for entry in place.revealed_by)
        lead = self.add(("lead", place.id), *self.needs(place.opens), *told)
        self.add(("place", place.id), at if place.revealed_by else lead)
        self.add(("place", place.id), at)
        self.add(("place word", place.id), ("place", place.id))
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
        self.passage(part.shrug + part.again, near)
        self.add(("person word", part.id), known)
        for move in part.goes:
            self.add(here, ("scene", move.place), *self.needs(move.condition))
        self.add(met, here)
        if isinstance(part, Suspect) and (culprit := self.episode.case.culprit):
            judged = part.cornered if part.id == culprit else part.wrongly_accused
            self.passage(judged, known, tag="verdict")

    def entry(self, part: Entry) -> None:
        case, held = self.episode.case, self.add(("has", part.id), ("found", part.id))
        if isinstance(part, Statement):
            self.add(("found", part.account), ("found", part.id))
            self.add(held, ("has", part.account))
            self.passage(part.body, held, ("near", part.by))
        else:
            self.passage(part.body, held)
        if isinstance(part, Clue):
            self.passage(part.phoned, held, tag="chance")
            for favor in part.favors:
                self.add(("found", part.id), *self.subject(favor.subject), tag="favor")
        for who in filter(None, (*part.about, *part.people_named(), *(s.who for s in part.chart))):
            self.add(("known", who), held)
        if isinstance(part, Deduction):
            deduction = case.deductions[part.id]
            for route in part.routes:
                whole = self.add(("route", part.id), *(("has", entry) for entry in route))
                self.add(held, whole, *self.sayable(deduction.sentence), tag="reasoning")
                for entry in route:
                    if entry in deduction.rests_on or entry in case.deductions:
                        self.add(("broke", part.id), held, ("broke", entry))
            self.passage(part.struck, ("broke", part.id))
        for reply in part.near if isinstance(part, Claim | Deduction) else ():
            self.passage(reply.body, held, tag="chance")
        for breaker in evidence.breakers(self.episode.case, part.id):
            self.add(("broke", part.id), held, ("has", breaker), tag="reasoning")
        if isinstance(part, Claim):
            self.passage(part.broken, ("broke", part.id))

    def trial(self) -> None:
        episode, case = self.episode, self.episode.case
        for challenge in case.challenges:
            for fact in answer_facts(episode, challenge):
                self.add(("answer", challenge.id), fact, *self.sayable(challenge.sentence))
        for part in (*episode.challenges.values(), *episode.questions.values()):
            for passage in part.passages().values():
                self.passage(passage, tag="verdict")
        if case.questions:
            asked = case.challenges_for(case.truth)
            named = [("known", case.culprit)] if case.culprit else []
            self.add(PROOF, *named, *(("answer", challenge.id) for challenge in asked))
