"""Which facts of a skeleton a player could be the worse for. To hold any other can only help."""

from solo.script.episode import Episode
from solo.script.parts import AnyScene, Beat, Claim, Clue, Deduction, Place, Statement
from solo.script.steps import Branch, Condition, Do, Passage, Prose, steps_in, tests_in
from solo.workbench.conditions import fact_of, leanings, negated, plainly
from solo.workbench.exits import inner
from solo.workbench.graph import Fact
from solo.workbench.search.skeleton import HURRY, conditions_in, does_something

_HELD = {"clue": "has", "set": "level", "meet": "met", "win": "won", "lose": "lost"}


class Harm:
    def __init__(self, episode: Episode) -> None:
        self.episode = episode
        self.facts: set[Fact] = set()
        self._seed()
        size = -1
        while size != len(self.facts):
            size = len(self.facts)
            self._spread()

    def in_passage(self, passage: Passage) -> bool:
        return any(self._in_effect(step) for step in steps_in(passage) if isinstance(step, Do))

    def _in_effect(self, step: Do) -> bool:
        if step.verb == "clue":
            case = self.episode.case
            given = case.with_statements(self.episode.listed_as(step.name))
            return any(("has", name) in self.facts for name in given)
        if step.verb in _HELD:
            return (_HELD[step.verb], step.name) in self.facts
        return step.verb != HURRY

    def _against(self, condition: Condition) -> None:
        """Whatever could make this condition fail does harm."""
        self.facts |= {fact_of(test) for test, helps in leanings(plainly(condition)) if not helps}

    def _any_of(self, condition: Condition) -> None:
        self.facts |= set(map(fact_of, tests_in(condition)))

    def _seed(self) -> None:
        episode, case = self.episode, self.episode.case
        for condition in conditions_in(episode):
            self._against(condition)
        for part in episode.parts():
            for step in part.steps():
                if isinstance(step, Branch) and does_something(step.otherwise):
                    self._any_of(step.condition)
                elif isinstance(step, Do) and step.verb == "set" and not step.number:
                    self.facts.add(("level", step.name))
            # An open option keeps a scene going, and an open reply hides those below it.
            for choice in part.choices:
                if not choice.listed or (isinstance(part, AnyScene) and part.kind != "place"):
                    self._any_of(choice.condition)
            if isinstance(part, Place):
                self._against(negated(part.closed))
            elif isinstance(part, Beat):
                self._any_of(part.unless)
        for person in episode.cast.values():
            for condition in (person.away, *(move.condition for move in person.goes)):
                self._any_of(condition)
        for name, stake in episode.stakes.items():
            self.facts |= {("won", name), ("lost", name)}
            self._any_of(stake.won_if)
            self._any_of(stake.lost_if)
        for name, deduction in case.deductions.items():
            self.facts |= {("broke", entry) for entry in (name, *deduction.rests_on)}
        rivals = (each.deductions for each in case.inquiries.values() if len(each.deductions) > 1)
        self.facts |= {("has", name) for names in rivals for name in names}

    def _spread(self) -> None:
        """Whatever sets off a harmful passage is harmful itself."""
        episode = self.episode
        for part in episode.parts():
            for step in part.steps():
                if isinstance(step, Branch) and any(map(self.in_passage, inner(step))):
                    self._any_of(step.condition)
        for name, entry in episode.entries.items():
            if self.in_passage(entry.body):
                self.facts.add(("pressed" if isinstance(entry, Statement) else "has", name))
            if isinstance(entry, Clue) and any(not isinstance(s, Prose) for s in entry.phoned):
                self.facts.add(("has", name))
            if isinstance(entry, Claim | Deduction) and self.in_passage(
                entry.broken if isinstance(entry, Claim) else entry.struck
            ):
                self.facts.add(("broke", name))
        for name, person in episode.cast.items():
            if self.in_passage(person.body + person.again):
                self.facts.add(("met", name))
        for scene in (*episode.beats, *episode.events):
            delayed = isinstance(scene, Beat) and scene.delay
            if delayed or self.in_scene(scene):
                self.facts.add(("seen", scene.id))
                self._any_of(scene.when)

    def in_scene(self, scene: AnyScene) -> bool:
        passages = (*scene.own_passages(), *(choice.body for choice in scene.choices))
        return any(map(self.in_passage, passages)) or any(c.minutes for c in scene.choices)
