"""Whether some way to the proof stays open in every game, whatever is chosen in whatever order.

It follows only doors that no unwarned move can shut, and counts from each only what is given, or
phoned in, whichever way its rolls, conditions and options go. The clock is left aside.
"""

from functools import reduce
from graphlib import CycleError, TopologicalSorter
from itertools import count

from solo.case import solver
from solo.case.model import Sentence
from solo.engine import evidence
from solo.engine.rulebook import Course
from solo.script.parts import (
    AnyScene,
    Beat,
    Claim,
    Clue,
    ContestScene,
    Part,
    Place,
    Statement,
    Whereabouts,
)
from solo.script.steps import (
    Branch,
    Choice,
    Condition,
    Do,
    Join,
    Notice,
    Passage,
    Roll,
    Test,
    steps_in,
)
from solo.workbench.conditions import all_of, fact_of, leanings, negated, plainly, terms
from solo.workbench.exits import exits, targets
from solo.workbench.graph import Fact, Graph, Rule
from solo.workbench.outcomes import passages_of
from solo.workbench.reachability import NEVER, PROOF, answer_facts, given_by, word_facts
from solo.workbench.search.positions import Board
from solo.workbench.search.skeleton import does_something

Gifts = frozenset[Fact]


def stays_open(board: Board) -> bool:
    doors = _Doors(board)
    return doors.leads_back() and PROOF in Graph(doors.rules).reach()


class _Doors:
    def __init__(self, board: Board) -> None:
        self.board, self.episode = board, board.episode
        # What can happen before an accusation, to a player who heeds every warning.
        self.unprovoked = board.cut.graph.reach(lambda r: r.tag in ("risky", "verdict", "break-in"))
        self.rules: list[Rule] = []
        self._numbers, self._scenes = count(), dict[str, Gifts]()
        episode = self.episode
        self.give(self.scene(episode.start))
        for place in episode.places.values():
            self.place(place)
        for beat in episode.beats:
            calm = negated(beat.unless) if isinstance(beat, Beat) else True
            self.give(self.scene(beat.id), self.needs(beat.when), self.needs(calm))
        for name, person in episode.cast.items():
            self.give(self.sure(person.body) | {("known", name)}, ("met", name))
            self.give({("person word", name)}, ("known", name))
            self.options(person, ("here", name))
        for (sort, name), words in episode.words.items():
            found = {(f"{word.kind} word", word.id) for word in words}
            self.give(found, ("seen" if sort == "scene" else sort, name))
        self.case()

    def give(self, facts: Gifts | set[Fact], *needs: Fact) -> None:
        self.rules += [Rule(fact, needs) for fact in facts]

    def leads_back(self) -> bool:
        """Whether every game that is not warned off comes back to where it can choose a lead."""
        episode, scenes = self.episode, self.episode.scenes
        played = [part for name, part in scenes.items() if ("scene", name) in self.unprovoked]
        ends = any(part.kind == "ending" for part in played)
        pens = any(
            choice.listed
            and not choice.once
            and "" not in targets(choice.body)
            and not _leaves(part)
            for part in played
            if part.kind == "scene"
            for choice in part.choices
        )
        return bool(episode.places) and not ends and not pens and not _circles(played, scenes)

    # Conditions

    def needs(self, condition: Condition) -> Fact:
        """A fact after which a condition holds for good. The clock's doors are announced."""
        condition, fact = plainly(condition), ("open", str(next(self._numbers)))
        if isinstance(condition, bool):
            self.give({fact} if condition else set())
        elif isinstance(condition, Test):
            return self.passing(condition, fact)
        elif condition.word == "not":
            test = condition.parts[0]
            assert isinstance(test, Test)
            quiet = test.kind in ("accused", "verdict") or fact_of(test) not in self.unprovoked
            self.give({fact} if quiet else set())
        elif condition.word == "and":
            self.give({fact}, *(self.needs(part) for part in condition.parts))
        else:
            for part in condition.parts:
                self.give({fact}, self.needs(part))
        return fact

    def passing(self, test: Test, fact: Fact) -> Fact:
        turn, rising = self.board.opening, test.compare in (">", ">=")
        if test.kind == "time":
            holds = True
        elif test.kind != "level":
            return NEVER if test.kind in ("arrested", "escaped") else fact_of(test)
        elif test.name in self.board.game.show.hero_words:
            moves = any(s.verb in turn.rulebook.effects for s in self.board.effects)
            holds = turn.holds(test) and test.name not in turn.rulebook.unsteady and not moves
        elif turn.holds(test):
            holds = fact_of(test) not in self.unprovoked or (
                rising and test.name not in self.board.falling
            )
        else:
            is_flag = (
                rising
                and test.name not in self.board.counters
                and test.name not in self.board.falling
            )
            return fact_of(test) if is_flag else NEVER
        self.give({fact} if holds else set())
        return fact

    # What is given whatever happens

    def sure(self, passage: Passage) -> Gifts:
        found = self.direct(passage)
        goes = [step for step in passage if isinstance(step, Do) and step.verb == "go"]
        onward = {*targets(passage)} | (set() if goes else {""})
        return found | _common([self.scene(name) for name in onward])

    def direct(self, passage: Passage) -> Gifts:
        found = set[Fact]()
        for step in passage:
            if isinstance(step, Do) and step.verb != "go" and (fact := given_by(step)):
                found |= {fact} if step.verb != "set" or step.number else set()
            elif isinstance(step, Branch):
                found |= self.direct(step.then) & self.direct(step.otherwise)
            elif isinstance(step, Notice):
                found |= self.phoned([step.found], ())
            elif isinstance(step, Roll):
                late = self.phoned([step.success], step.failure)
                found |= self.direct(step.success) & (self.direct(step.failure) | late)
        return frozenset(found)

    def phoned(self, better: list[Passage], taken: Passage) -> Gifts:
        """The calls that are booked when the dice lead to one passage and not to better ones."""
        clues = {s.name for p in better for s in p if isinstance(s, Do) and s.verb == "clue"}
        entries, still = self.episode.entries, self.episode.clues_from(taken)
        return frozenset(
            ("found", name)
            for name in clues - still
            if isinstance(clue := entries[name], Clue) and clue.late is not None
        )

    def scene(self, name: str) -> Gifts:
        if name not in self._scenes:
            self._scenes[name] = frozenset()
            if part := self.episode.scenes.get(name):
                met = {("met", who) for who in part.people if self.stays(who)}
                self._scenes[name] = self.played(part) | met | {("seen", name)}
        return self._scenes[name]

    def played(self, part: AnyScene) -> Gifts:
        if isinstance(part, Place) or targets(part.body):
            return self.sure(part.body)
        leaving = [self.sure(c.body) for c in part.choices if _ends_scene(part, c)]
        if isinstance(part, ContestScene):
            courses = (course for each in self.board.approaches(part) for course in each)
            leaving += [self.course(part, course) for course in courses]
        elif not any(
            c.listed and c.condition is True and _ends_scene(part, c) for c in part.choices
        ):
            leaving.append(frozenset())
        return self.direct(part.body) | _common(leaving)

    def course(self, part: ContestScene, course: Course) -> Gifts:
        written, ranked = part.passages(), part.outcomes()
        passages = passages_of(self.board.real, part, course)
        better = [written.get(key, ()) for key in ranked[: ranked.index(course.outcome)]]
        whole = tuple(step for passage in passages for step in passage)
        return self.sure(whole) | self.phoned(better, passages[-1])

    # Doors

    def stays(self, who: str) -> bool:
        taken = any((sort, who) in self.unprovoked for sort in ("arrested", "escaped"))
        return self.episode.cast[who].away is False and not taken

    def place(self, place: Place) -> None:
        seen, inside = ("seen", place.id), ("in", place.id)
        unshut = self.needs(negated(place.closed))
        told = (("has", entry) for entry in place.revealed_by)
        self.give(self.scene(place.id), self.needs(place.opens), unshut, *told)
        self.give({("place word", place.id), *(("known", who) for who in place.about)}, seen)
        self.give({inside}, seen, unshut)
        self.options(place, inside)
        for who in filter(self.stays, place.people):
            moves = self.episode.cast[who].goes
            haunts = (("in", move.place) for move in moves if not self.opens_for(move))
            self.give({("here", who)}, inside, *haunts)

    def opens_for(self, move: Whereabouts) -> bool:
        """Whether the place that someone goes to is sure to be a lead by the time they do."""
        place = self.episode.places[move.place]
        opens = {*terms(plainly(place.opens))} <= {*terms(plainly(move.condition))}
        lasts = all(helps for _, helps in leanings(plainly(place.opens)))
        return opens and lasts and place.closed is False and not place.revealed_by

    def options(self, part: Part, at: Fact) -> None:
        for index, choice in enumerate(part.choices):
            told = [("has", entry) for entry in choice.revealed_by]
            if choice.listed:
                self.offer(choice.condition, self.sure(choice.body), at, *told)
                continue
            for name in (*choice.shown, *choice.asked) if at[0] == "here" else ():
                above = (c for c in part.choices[:index] if name in (*c.shown, *c.asked, c.topic))
                subject = "known" if name in self.episode.cast else "has", name
                if all(other.once for other in above) and does_something(choice.body):
                    self.offer(choice.condition, self.sure(choice.body), at, subject, *told)

    def offer(self, condition: Condition, gifts: Gifts, *needs: Fact) -> None:
        self.give(gifts, self.needs(condition), *needs)
        # A door that shuts only on one who has its clue loses them nothing of that clue.
        for term in (asked := [*terms(plainly(condition))]):
            lacks = term.parts[0] if isinstance(term, Join) and term.word == "not" else None
            if isinstance(lacks, Test) and lacks.kind == "has" and ("found", lacks.name) in gifts:
                rest = all_of(*(other for other in asked if other is not term))
                self.give({("found", lacks.name)}, self.needs(rest), *needs)

    def case(self) -> None:
        episode, case = self.episode, self.episode.case
        lies = [name for name in case.claims if ("broke", name) in self.unprovoked]
        false = solver.fallen_with(case, lies)
        for name, entry in episode.entries.items():
            held, named = ("has", name), (*entry.about, *entry.people_named())
            self.give({held}, ("found", episode.listed_as(name)))
            self.give({("known", who) for who in named}, held)
            if isinstance(entry, Statement):
                self.give({("found", entry.account)}, ("found", name))
                if ("broke", name) not in self.unprovoked:
                    self.give(self.sure(entry.body), held, ("here", entry.by))
            else:
                self.give(self.sure(entry.body), held)
            if isinstance(entry, Claim):
                self.give(self.sure(entry.broken), ("broke", name))
                for breaker in evidence.breakers(case, name):
                    self.give({("broke", name)}, held, ("has", breaker))
        for name, deduction in case.deductions.items():
            for route in deduction.routes if name not in false else ():
                if not any(("broke", e) in self.unprovoked for e in deduction.rests_on & {*route}):
                    for words in self.answers(deduction.sentence):
                        self.give({("has", name)}, *(("has", e) for e in route), *words)
        for challenge in case.challenges:
            for fact in answer_facts(episode, challenge):
                for words in self.answers(challenge.sentence):
                    self.give({("answer", challenge.id)}, fact, *words)
        asked = (("answer", challenge.id) for challenge in case.challenges_for(case.truth))
        self.give({PROOF}, *asked, *([("known", case.culprit)] if case.culprit else []))

    def answers(self, sentence: Sentence | None) -> list[tuple[Fact, ...]]:
        return [word_facts(sentence, each) for each in sentence.answers] if sentence else [()]


def _common(gifts: list[Gifts]) -> Gifts:
    return reduce(frozenset.intersection, gifts) if gifts else frozenset()


def _ends_scene(part: AnyScene, choice: Choice) -> bool:
    verbs = {step.verb for step in steps_in(choice.body) if isinstance(step, Do)}
    return part.kind in ("beat", "act", "event") or not verbs.isdisjoint(("go", "outcome"))


def _leaves(part: AnyScene) -> bool:
    """Whether a scene has a way out that is always on offer."""
    return any(
        choice.listed
        and choice.condition is True
        and any(isinstance(step, Do) and step.verb == "go" for step in choice.body)
        for choice in part.choices
    )


def _circles(played: list[AnyScene], scenes: dict[str, AnyScene]) -> bool:
    """Whether scenes that are no places can lead round to each other."""
    onward = {
        part.id: {to for _, to in exits(part) if scenes[to].kind != "place"}
        for part in played
        if part.kind != "place"
    }
    try:
        TopologicalSorter(onward).prepare()
    except CycleError:
        return True
    return False
