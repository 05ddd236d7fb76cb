"""A cut with nothing left in it but what can bear on some goals, which is far quicker to play."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from msgspec.structs import replace

from solo.engine.rulebook import Rulebook
from solo.script.effects import CHOOSE
from solo.script.episode import Episode
from solo.script.fields import REPLIES, fields_of
from solo.script.parts import AnyScene, Beat, Deduction, Part, Person, Place, RandomEvent, of_kind
from solo.script.steps import (
    Branch,
    Choice,
    Condition,
    Do,
    Notice,
    Passage,
    Prose,
    Roll,
    Step,
    tests_in,
)
from solo.workbench.conditions import fact_of
from solo.workbench.graph import Fact
from solo.workbench.reachability import given_by, is_risky, on_stage
from solo.workbench.survey import Cut

P = TypeVar("P", bound=Part)

# Effects that stand for `time:`, `call:` and `tip:`, so that the search hears of them.
SPEND, LINGER, HURRY = "spend", "linger", "hurry"

_ALWAYS_KEPT = ("go", "meet", "arrest", "escape", "outcome")
# Passages that play only after the accusation, or on a move that the search never makes.
_NEVER_PLAYED = ("cornered", "wrongly-accused", "met", "unmet", "wrong-answer", "shrug")
_SILENCE = ("",)


def skeleton_of(
    cut: Cut, rulebook: Rulebook[Any, Any], goals: Iterable[Fact], thorough: bool
) -> Episode:
    """A `thorough` one also keeps options that no plan needs, but that a player could regret."""
    # An entry that takes time or changes the scene matters, whatever else it is good for.
    movers = [
        (sort, name)
        for name, entry in cut.episode.entries.items()
        if any(isinstance(s, Do) and s.verb in ("time", "go", "call") for s in entry.steps())
        for sort in ("has", "broke")
    ]
    live, wanted = set[Fact](), {*goals, *movers}
    while True:
        live |= cut.graph.behind(wanted, cut.reached)
        episode = _Trimmer(rulebook, live, thorough).episode(cut.episode)
        tested = {fact_of(test) for each in conditions_in(episode) for test in tests_in(each)}
        if not (wanted := tested - live):
            return episode


def conditions_in(episode: Episode) -> Iterator[Condition]:
    for part in episode.parts():
        yield from part.values("condition").values()
        yield from (choice.condition for choice in part.choices)
        yield from (step.condition for step in part.steps() if isinstance(step, Branch))
        yield from (move.condition for move in part.goes) if isinstance(part, Person) else ()


def does_something(passage: Passage) -> bool:
    return any(not isinstance(step, Prose) or step.speaker for step in passage)


class _Trimmer:
    def __init__(self, rulebook: Rulebook[Any, Any], live: set[Fact], thorough: bool) -> None:
        self.rulebook, self.live, self.thorough = rulebook, live, thorough

    def episode(self, whole: Episode) -> Episode:
        self.has_map = bool(whole.places)
        scenes = {name: self.scene(part) for name, part in whole.scenes.items()}
        stakes = {
            name: replace(stake, known=False, body=(), won=(), lost=())
            for name, stake in whole.stakes.items()
            if self.settles(name)
        }
        entries = {name: self.part(part) for name, part in whole.entries.items()}
        entries |= {
            name: replace(part, raised=None)
            for name, part in of_kind(Deduction, entries.values()).items()
        }
        return replace(
            whole,
            scenes=scenes,
            places=of_kind(Place, scenes.values()),
            beats=tuple(scenes[beat.id] for beat in whole.beats if scenes[beat.id].when),
            events=tuple(of_kind(RandomEvent, scenes.values()).values()),
            cast={name: self.person(part) for name, part in whole.cast.items()},
            entries=entries,
            challenges={name: self.part(part) for name, part in whole.challenges.items()},
            questions={name: self.part(part) for name, part in whole.questions.items()},
            hunches={},
            stakes=stakes,
        )

    def settles(self, stake: str) -> bool:
        return ("won", stake) in self.live or ("lost", stake) in self.live

    def scene(self, whole: AnyScene) -> AnyScene:
        part, wanted = self.part(whole), ("scene", whole.id) in self.live
        if isinstance(part, Place):
            known = wanted or ("lead", part.id) in self.live
            return part if known else replace(part, opens=False, closed=False, closes=None)
        part = replace(part, threatens="") if isinstance(part, Beat) else part
        if part.kind == "ending":
            return replace(part, body=(), when=True)
        acts = any(map(does_something, (*part.own_passages(), *(c.body for c in part.choices))))
        if wanted or acts or any(choice.minutes for choice in part.choices):
            return part
        idle = replace(part, when=False)
        return replace(idle, unless=False) if isinstance(idle, Beat) else idle

    def person(self, whole: Person) -> Person:
        part = self.part(whole)
        needed = ("near", part.id) in self.live or ("here", part.id) in self.live
        if needed or any(map(does_something, part.own_passages())):
            return part
        return replace(part, goes=(), away=False)

    def part(self, whole: P) -> P:
        fields, changes = fields_of(type(whole)), dict[str, Any]()
        self.on_stage = on_stage(whole)
        for key, passage in whole.passages().items():
            kept = () if key in _NEVER_PLAYED else self.passage(passage)
            # Whether an outcome was written at all decides which one plays.
            written = fields[key].type == "outcome" and key not in _NEVER_PLAYED
            changes[fields[key].attribute] = kept or ((Prose(0, _SILENCE),) if written else ())
        changes |= {fields[key].attribute: () for key in whole.values(*REPLIES)}
        return replace(whole, body=self.passage(whole.body), choices=self.choices(whole), **changes)

    def choices(self, part: Part) -> tuple[Choice, ...]:
        # A scene lasts as long as it has options, so none of those can go.
        optional = isinstance(part, Place) or (isinstance(part, Person) and self.has_map)
        wanted = [c for c in part.choices if ("option", c.key) in self.live]
        # The first reply that fits is the one that plays, so others may stand in its way.
        subjects = {name for c in wanted for name in (*c.shown, *c.asked)}
        return tuple(
            self.choice(choice)
            for choice in part.choices
            if ("option", choice.key) in self.live
            or (self.thorough and (choice.minutes or does_something(self.passage(choice.body))))
            or (choice.listed and not optional)
            or (choice.typed and any(other.id == choice.id for other in wanted))
            or subjects.intersection((*choice.shown, *choice.asked, choice.topic))
        )

    def choice(self, whole: Choice) -> Choice:
        body = self.passage(whole.body)
        line = whole.roll.line if whole.roll else -1
        roll = next((step for step in body if isinstance(step, Roll) and step.line == line), None)
        risk = "risky" if is_risky(whole, self.rulebook) else ""
        return replace(whole, body=body, roll=roll, risk=risk, wrong=())

    def passage(self, whole: Passage) -> Passage:
        return tuple(filter(None, map(self.step, whole))) if whole else ()

    def step(self, step: Step) -> Step | None:
        if isinstance(step, Prose):
            heard = ("known", step.speaker) in self.live and step.speaker not in self.on_stage
            return Prose(step.line, _SILENCE, step.speaker) if heard else None
        if isinstance(step, Do):
            return self.effect(step)
        if isinstance(step, Notice):
            found = self.passage(step.found)
            return Notice(step.line, found) if found else None
        if isinstance(step, Roll):
            good, bad = self.passage(step.success), self.passage(step.failure)
            return Roll(step.line, step.check, good, bad) if good or bad else None
        assert isinstance(step, Branch)
        then, otherwise = self.passage(step.then), self.passage(step.otherwise)
        return Branch(step.line, step.condition, then, otherwise) if then or otherwise else None

    def effect(self, step: Do) -> Do | None:
        book, verb = self.rulebook, step.verb
        if verb == "time":
            return replace(step, verb=SPEND)
        if verb == "tip":
            return replace(step, verb=HURRY)
        if verb == "call":
            longest = 0 if step.name == CHOOSE else book.contests[step.name].LONGEST
            return Do(step.line, LINGER, step.name, longest) if longest else None
        if verb in ("win", "lose"):
            return step if self.settles(step.name) else None
        steady = verb in book.effects and verb not in book.unsteady
        return step if steady or verb in _ALWAYS_KEPT or given_by(step) in self.live else None
