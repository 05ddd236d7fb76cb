"""Turns one cut of an episode into the rules of a graph."""

from itertools import count
from typing import Any

from solo.case.model import Challenge, Sentence
from solo.engine import evidence
from solo.engine.leads import RETURN_MINUTES
from solo.engine.rulebook import Rulebook
from solo.engine.situation import COMPARE
from solo.script.effects import CHOOSE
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
from solo.script.steps import (
    Branch,
    Choice,
    Condition,
    Do,
    Join,
    Notice,
    Passage,
    Prose,
    Roll,
    Test,
)
from solo.text import slug
from solo.workbench.conditions import all_of, fact_of, negated, plainly, terms, whereabouts
from solo.workbench.exits import inner
from solo.workbench.graph import Fact, Graph, Rule

PROOF: Fact = ("proof", "")
START: Fact = ("start", "")
NEVER: Fact = ("never", "")

_GIVEN = {"go": "scene", "clue": "found", "meet": "met", "arrest": "arrested"}
_GIVEN |= {"set": "level", "count": "level", "win": "won", "lose": "lost", "escape": "escaped"}


def graph_of(episode: Episode, rulebook: Rulebook[Any, Any]) -> Graph:
    return Graph(_Builder(episode, rulebook).rules)


def given_by(step: Do) -> Fact | None:
    return (_GIVEN[step.verb], step.name) if step.verb in _GIVEN and step.name else None


def on_stage(part: Part) -> set[str]:
    """Those whom the player has heard of anyway, by the time that a part's passages play."""
    return {part.id} if isinstance(part, Person) else {*part.people_named()}


def level_fact(test: Test) -> Fact:
    """That a flag or a counter has come to pass a test."""
    return f"level {test.compare} {test.number}", test.name


def is_risky(choice: Choice, rulebook: Rulebook[Any, Any]) -> bool:
    """Whether an option comes with a warning of trouble."""
    effects = (step for step in choice.body if isinstance(step, Do))
    return bool(choice.risk) or any(
        (step.verb == "call" and step.name != CHOOSE) or rulebook.is_misconduct(step)
        for step in effects
    )


def answer_facts(episode: Episode, challenge: Challenge) -> list[Fact]:
    return [("broke" if e in episode.case.claims else "has", e) for e in challenge.answered_by]


def word_facts(sentence: Sentence, answer: tuple[str, ...]) -> tuple[Fact, ...]:
    blanks = zip(sentence.frame.kinds, answer, strict=True)
    return tuple((f"{kind} word", word) for kind, word in blanks if kind != "choice")


class _Builder:
    """A scene gives three facts: its `scene` opens, it has been `seen`, and the hero is `in` it."""

    def __init__(self, episode: Episode, rulebook: Rulebook[Any, Any]) -> None:
        self.episode, self.rulebook = episode, rulebook
        self.rules: list[Rule] = [Rule(("scene", episode.start), (), spent_by=START)]
        self.numbers = count()
        for part in (*episode.scenes.values(), *episode.cast.values(), *episode.entries.values()):
            self.heard = on_stage(part)
            if isinstance(part, AnyScene):
                self.scene(part)
            elif isinstance(part, Person):
                self.person(part)
            elif isinstance(part, Entry):
                self.entry(part)
        self.heard = set()
        for (sort, name), words in episode.words.items():
            fact = "seen" if sort == "scene" else sort, name
            self.rules += [Rule((f"{word.kind} word", word.id), (fact,)) for word in words]
        for stake in episode.stakes.values():
            self.add(("won", stake.id), guard=stake.won_if, line=stake.line_of("won-if"))
            self.add(("lost", stake.id), guard=stake.lost_if, line=stake.line_of("lost-if"))
            self.add((stake.otherwise, stake.id), tag="verdict")
            if stake.until is not None:
                self.add(("lost", stake.id), guard=Test("time", "", ">=", stake.until + 1))
        self.trial()

    def add(self, gives: Fact, *needs: Fact, guard: Condition = True, **more: Any) -> Fact:
        if guard is not True:
            guard = plainly(guard)
            line = more.get("line", 0)
            needs += tuple(fact for term in terms(guard) for fact in self.needs(term, line))
        self.rules.append(Rule(gives, needs, guard=guard, **more))
        return gives

    def fresh(self, sort: str = "step") -> Fact:
        return sort, str(next(self.numbers))

    def either(self, ways: list[tuple[Fact, ...]]) -> Fact:
        fact = self.fresh("either")
        self.rules += [Rule(fact, needs) for needs in ways]
        return fact

    def needs(self, term: Condition, line: int) -> tuple[Fact, ...]:
        if isinstance(term, bool):
            return () if term else (NEVER,)
        if isinstance(term, Join):
            fact = self.fresh("either")
            for part in term.parts if term.word == "or" else ():
                self.add(fact, guard=part, line=line)
            return (fact,) if term.word == "or" else ()
        if term.kind == "time":
            return ()
        if term.kind in ("verdict", "accused"):
            known = [("known", term.name)] if term.kind == "accused" else []
            return (self.add(self.fresh("either"), *known, tag="verdict"),)
        if term.kind != "level":
            return (fact_of(term),)
        if term.name in self.rulebook.facts or term.name in self.rulebook.traits:
            self.rules.append(Rule(fact := self.fresh("either"), (), "hero", line, guard=term))
            return (fact,)
        if COMPARE[term.compare](0, term.number):
            return ()
        self.rules.append(Rule(level_fact(term), (fact_of(term),), line=line, guard=term))
        return (level_fact(term),)

    def passage(self, passage: Passage, at: Fact, spent_by: Fact | None = None) -> None:
        more: dict[str, Any] = {"spent_by": spent_by, "fleeting": True}
        for step in passage:
            if isinstance(step, Prose) and step.speaker and step.speaker not in self.heard:
                self.add(("known", step.speaker), at, line=step.line, **more)
            elif isinstance(step, Do) and (fact := given_by(step)):
                self.add(fact, at, line=step.line, **more)
            elif isinstance(step, Branch):
                guards = step.condition, negated(step.condition)
                for lines, guard in zip(inner(step), guards, strict=True):
                    self.under(lines, at, guard=guard, line=step.line, **more)
            elif isinstance(step, Roll | Notice):
                for lines in inner(step):
                    self.under(lines, at, tag="dice", line=step.line, **more)

    def under(self, passage: Passage, *needs: Fact, **more: Any) -> None:
        if any(not isinstance(step, Prose) or step.speaker for step in passage):
            self.passage(passage, self.add(self.fresh(), *needs, **more))

    def choices(self, part: Part, at: Fact, shown_at: Fact) -> None:
        fleeting = part.kind != "place" and not isinstance(part, Person)
        for choice in part.choices:
            needs = (at if choice.listed else shown_at, *(("has", e) for e in choice.revealed_by))
            if not choice.listed:
                needs += (self.either([*map(self.subject, (*choice.shown, *choice.asked))]),)
            taken = "option", choice.key
            self.add(
                taken,
                *needs,
                guard=choice.condition,
                tag="risky" if is_risky(choice, self.rulebook) else "",
                line=choice.line,
                minutes=choice.minutes,
                move="here",
                spent_by=("spent", choice.key),
                fleeting=fleeting,
            )
            self.passage(choice.body, taken)
            self.under(choice.wrong, at, tag="chance")

    def subject(self, name: str) -> tuple[Fact, ...]:
        """What a player needs, to bring something up. Any other topic is theirs to think of."""
        episode = self.episode
        if name in episode.cast:
            return (("known", name),)
        if name in episode.places:
            return (("place", name),)
        return (("has", name),) if name in episode.named else ()

    def sayable(self, sentence: Sentence | None) -> tuple[Fact, ...]:
        if not sentence:
            return ()
        return (self.either([word_facts(sentence, answer) for answer in sentence.answers]),)

    def scene(self, part: AnyScene) -> None:
        episode, at = self.episode, ("scene", part.id)
        seen, inside = self.add(("seen", part.id), at), self.add(("in", part.id), at)
        self.passage(part.body, at, seen if isinstance(part, Place) else None)
        self.choices(part, inside, inside)
        self.rules += [Rule(("known", who), (at,)) for who in part.people if episode.cast[who].away]
        if isinstance(part, Place):
            self.lead(part)
        else:
            roaming = part.kind == "scene" and not episode.places
            for who in part.people:
                person, here = episode.cast[who], ("here" if roaming else "near", who)
                self.add(here, inside, guard=negated(person.away), line=person.line_of("away"))
                self.add(("met", who), at, guard=negated(person.away), line=person.line_of("away"))
        if pinned := part.oracle:
            self.add(("scene", slug(pinned)), at, spent_by=("seen", slug(pinned)))
        line = part.line_of("when")
        if part.kind in ("beat", "act"):
            lit = self.add(self.fresh("either"), guard=part.when, line=line, spent_by=seen)
            if isinstance(part, Beat):
                self.passage(part.warning, lit)
                delay, calm = part.delay, negated(part.unless)
                self.add(at, lit, guard=calm, line=part.line_of("unless"), minutes=delay)
            else:
                self.add(at, lit)
        elif part.kind == "event":
            self.add(at, guard=part.when, line=line, tag="chance")
        elif isinstance(part, EndingScene):
            unjudged = episode.deadline and "let go" in part.verdict
            if unjudged or (episode.case.questions and part.verdict):
                self.add(at, guard=part.when, line=line, tag="verdict")
        elif isinstance(part, ContestScene):
            for passage in part.passages().values():
                self.under(passage, inside, tag="dice", line=part.line, fleeting=True)
            for who in part.people_named():
                self.add(("met", who), at)
                self.add(("near", who), inside)

    def lead(self, place: Place) -> None:
        at, seen, inside = ((sort, place.id) for sort in ("scene", "seen", "in"))
        told = (("has", entry) for entry in place.revealed_by)
        lead = self.add(("lead", place.id), *told, guard=place.opens, line=place.line_of("opens"))
        self.add(("place", place.id), seen if place.revealed_by else lead)
        self.add(("place", place.id), seen)
        self.add(("place word", place.id), ("place", place.id))
        first: dict[str, Any] = {"move": "travel", "spent_by": seen}
        door, line = self.door(place, lead), place.line_of("takes")
        if place.warrant is not None:
            self.add(at, door, tag="break-in", line=line, minutes=place.takes, **first)
            line = place.line_of("warrant")
        self.add(at, door, line=line, minutes=place.takes + (place.warrant or 0), **first)
        back, minutes = ("back", place.id), min(RETURN_MINUTES, place.takes)
        self.add(back, self.door(place, seen), line=place.line, minutes=minutes, move="travel")
        self.add(inside, back)
        self.passage(place.again, back)
        self.rules += [Rule(("known", who), (at,)) for who in place.about]

    def door(self, place: Place, way: Fact) -> Fact:
        if place.closes is not None:
            before, line = Test("time", "", "<", place.closes), place.line_of("closes")
            way = self.add(self.fresh("door"), way, guard=before, line=line)
        if place.closed is not False:
            guard, line = negated(place.closed), place.line_of("closed")
            way = self.add(self.fresh("door"), way, guard=guard, line=line)
        return way

    def person(self, part: Person) -> None:
        met, known, here, near = ((sort, part.id) for sort in ("met", "known", "here", "near"))
        free = [Join("not", (Test(kind, part.id),)) for kind in ("arrested", "escaped")]
        for place in self.episode.places.values():
            found = part.goes or part.id in place.people
            for guard, line in whereabouts(part, place) if found else ():
                self.add(here, ("in", place.id), guard=all_of(guard, *free), line=line)
        self.add(known, met)
        self.add(near, here)
        self.add(met, here)
        self.passage(part.body, met, met)
        self.choices(part, here, near)
        self.under(part.shrug + part.again, near, tag="chance")
        self.add(("person word", part.id), known)
        if isinstance(part, Suspect) and (culprit := self.episode.case.culprit):
            judged = part.cornered if part.id == culprit else part.wrongly_accused
            self.under(judged, known, tag="verdict")

    def entry(self, part: Entry) -> None:
        case, held = self.episode.case, self.add(("has", part.id), ("found", part.id))
        if isinstance(part, Statement):
            self.add(("found", part.account), ("found", part.id))
            self.add(held, ("has", part.account))
            pressed, more = ("pressed", part.id), {"line": part.line, "move": "here"}
            self.add(pressed, ("near", part.by), held, guard=_standing(part.id), **more)
            self.passage(part.body, pressed, pressed)
        else:
            self.passage(part.body, held, held)
        if isinstance(part, Clue):
            self.under(part.phoned, held, tag="chance")
            for favor in part.favors:
                subject = self.subject(favor.subject)
                self.add(("found", part.id), *subject, tag="favor", line=part.line_of("favor"))
        for who in filter(None, (*part.about, *part.people_named(), *(s.who for s in part.chart))):
            self.add(("known", who), held)
        if isinstance(part, Deduction):
            self.deduction(part)
        for reply in part.near if isinstance(part, Claim | Deduction) else ():
            self.under(reply.body, held, tag="chance")
        if isinstance(part, Claim):
            broke, line = ("broke", part.id), part.line_of("broken-by")
            for by in (("has", breaker) for breaker in evidence.breakers(case, part.id)):
                liar = [("near", part.by)] if part.by else []
                shown = self.add(("shown", part.id), *liar, held, by, line=line, move="here")
                self.add(broke, shown, tag="reasoning")
                if liar:
                    # A liar who is nowhere to be found can be caught out on paper.
                    self.add(shown, held, by, tag="absent", line=line, move="here")
            self.passage(part.broken, broke, broke)

    def deduction(self, part: Deduction) -> None:
        case, held = self.episode.case, ("has", part.id)
        deduction, whole = case.deductions[part.id], ("route", part.id)
        for route in part.routes:
            trusted = [e for e in route if e in deduction.rests_on or e in case.deductions]
            sound = all_of(*(_standing(entry) for entry in trusted if case.inquiries))
            self.add(whole, *(("has", e) for e in route), guard=sound, line=part.line_of("from"))
            for entry in trusted:
                self.add(("broke", part.id), held, ("broke", entry))
        self.add(held, whole, *self.sayable(deduction.sentence), tag="reasoning", line=part.line)
        self.passage(part.struck, ("broke", part.id), ("broke", part.id))

    def trial(self) -> None:
        episode, case = self.episode, self.episode.case
        for challenge in case.challenges:
            for fact in answer_facts(episode, challenge):
                self.add(("answer", challenge.id), fact, *self.sayable(challenge.sentence))
        for part in (*episode.challenges.values(), *episode.questions.values()):
            for passage in part.passages().values():
                self.under(passage, tag="verdict")
        if case.questions:
            asked = case.challenges_for(case.truth)
            named = [("known", case.culprit)] if case.culprit else []
            self.add(PROOF, *named, *(("answer", challenge.id) for challenge in asked))


def _standing(entry: str) -> Condition:
    return Join("not", (Test("broke", entry),))
