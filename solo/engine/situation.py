"""A game and its state, read together: who is where, what holds, and what time it is."""

from collections.abc import Iterable
from operator import eq, ge, gt, le, lt, ne
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct, convert

from solo.case import solver
from solo.case.model import VERDICTS, Case, Result
from solo.engine.game import Game
from solo.engine.rulebook import Contest
from solo.engine.state import Own, State
from solo.script.effects import CHOOSE
from solo.script.fields import spoken
from solo.script.parts import AnyScene, EndingScene, Person, Place, Stats
from solo.script.steps import Choice, Condition, Do, Join, Test
from solo.text import slug, time_of_day

# A hero's sheet, the tally of what changes about them, and what the rules say of other people.
S = TypeVar("S")
T = TypeVar("T", bound=Struct)
P = TypeVar("P", bound=Stats)
K = TypeVar("K", bound=AnyScene)

STREET = AnyScene(id="", kind="street", name="On the street", setting="street")
COMPARE = {">": gt, ">=": ge, "<": lt, "<=": le, "=": eq, "!=": ne}


def side_scene(kind: str, foe: str, wheels: bool) -> str:
    """The id of a contest that no author wrote. No written id has a space in it."""
    return f"{kind} {foe} wheels" if wheels else f"{kind} {foe}"


def own_id(name: str) -> str:
    """The id of a person or a place of the player's own. No written id has a colon in it."""
    return f"own:{slug(name)}"


def _own_choice(label: str, effect: Do) -> Choice:
    name = slug(label)
    return Choice(name, f"own:/{name}", (label,), 0, (effect,), True, False, 0, (), "", (), None)


_AT_OWN_PLACES = (
    _own_choice("Call the next scene", Do(0, "call", CHOOSE)),
    _own_choice("Go back the way you came", Do(0, "go")),
)


class Situation(Generic[S, T, P]):
    def __init__(self, game: Game[S], state: State) -> None:
        self.game, self.state, self.story = game, state, state.story
        self.episode, self.rulebook = game.episode, game.rulebook
        self.hero, self.sheet = game.hero, game.hero.sheet
        self.tally: T = convert(state.tally, game.rulebook.tally_type)  # type: ignore[assignment]
        self.contest: Contest[Any] | None = None
        if state.contest:
            kind, values = state.contest
            self.contest = convert(values, self.rulebook.contests[kind])

    # Where

    @property
    def scene(self) -> AnyScene:
        return self.episode.scenes.get(self.story.at) or self.scene_called(self.story.at)

    def scene_as(self, kind: type[K]) -> K:
        scene = self.scene
        assert isinstance(scene, kind)
        return scene

    def scene_called(self, name: str) -> AnyScene:
        if found := self.episode.scenes.get(name):
            return found
        if card := self.game.deck.get(name):
            return card.event
        if not name:
            return STREET
        if name in self.own_places:
            return self.place(name)
        kind, foe, *wheels = name.split(" ")
        title = f"{spoken(kind).capitalize()}: {self.name(foe)}"
        scene = self.rulebook.contests[kind].SCENE
        return scene(id=name, kind=kind, name=title, foes=(foe,), on_wheels=bool(wheels))

    def place(self, name: str) -> Place:
        """A place that can be gone to. One of the player's own is a hub, as the street is."""
        if written := self.episode.places.get(name):
            return written
        own = self.own_places[name]
        return Place(id=name, kind="street", name=own.name, choices=_AT_OWN_PLACES)

    @property
    def own_places(self) -> dict[str, Own]:
        return {own_id(own.name): own for own in self.state.margin.own if own.kind == "place"}

    @property
    def is_free(self) -> bool:
        """Whether this is a free story: one with no clock and no case."""
        return not (self.episode.deadline or self.episode.case.questions)

    @property
    def has_map(self) -> bool:
        """Whether the episode has places to travel between."""
        return bool(self.episode.places)

    @property
    def roaming(self) -> bool:
        """Whether the hero is between scenes, free to follow a lead or to accuse."""
        return self.scene.kind in self.game.hubs and not self.state.trial.verdict

    # Who

    def person(self, who: str) -> Person:
        if written := self.episode.cast.get(who):
            return written
        stranger = self.state.people.strangers[who]
        stats = convert(stranger.fields, self.rulebook.stats)
        return Person(id=who, kind="cast", name=stranger.name, stats=stats)

    def stats(self, who: str) -> P:
        return self.person(who).stats  # type: ignore[return-value]

    def name(self, who: str) -> str:
        """A person's name. Anything else that a lead can be about is already in words."""
        if person := self.episode.cast.get(who):
            return self.title(person)
        strangers = self.state.people.strangers
        if who in strangers:
            return strangers[who].name
        people = (own.name for own in self.state.margin.own if own.kind == "person")
        return next((name for name in people if own_id(name) == who), who)

    def short(self, who: str) -> str:
        """A person's name for a scene that says it in every line."""
        person = self.episode.cast.get(who)
        return self.alias(who) or (person.short if person and not person.called else self.name(who))

    def alias(self, who: str) -> str:
        """What the other side is called in a contest where the hero cannot see who it is."""
        scene = self.scene
        return scene.known_as if scene.known_as and who == scene.foes[0] else ""

    def title(self, part: AnyScene | Person) -> str:
        return self.game.names[part.kind, part.id] if part.called else part.name

    def at_large(self, who: str) -> bool:
        people = self.state.people
        gone = who in people.arrested or who in people.escaped
        return not gone and not self.holds(self.person(who).away)

    def present(self, scene: AnyScene | None = None) -> list[str]:
        scene, moved = scene or self.scene, self.state.people.moved
        people = scene.people
        if moved and scene.kind == "place":
            people = tuple(
                w for w in dict.fromkeys(people) | moved if moved.get(w, scene.id) == scene.id
            )
        return [who for who in people if self.at_large(who)] if people else []

    def rattled(self, who: str) -> int:
        return self.state.people.rattled.get(who, 0)

    # What is so

    @property
    def notebook(self) -> list[str]:
        return self.state.case.notebook

    @property
    def listed(self) -> list[str]:
        """The notebook as the player sees it, where a statement has no line of its own."""
        return [entry for entry in self.notebook if self.episode.listed_as(entry) == entry]

    @property
    def held(self) -> list[str]:
        """The notebook, less any conclusions that are struck out."""
        case, deductions = self.state.case, self.episode.case.deductions
        if not self.episode.case.inquiries or deductions.keys().isdisjoint(case.broken):
            return case.notebook
        return [e for e in case.notebook if e not in case.broken or e not in deductions]

    @property
    def case(self) -> Case:
        """The case, less what rests on entries that are known to be false."""
        cases, broken = self.game.cases, tuple(self.state.case.broken)
        if broken not in cases:
            cases[broken] = solver.standing(self.episode.case, broken)
        return cases[broken]

    def knows_of(self, place: Place) -> bool:
        return place.id in self.story.seen or (not place.revealed_by and self.holds(place.opens))

    @property
    def known_places(self) -> list[Place]:
        seen, places = {*self.story.seen}, self.episode.places.values()
        return [place for place in places if place.id in seen or self.knows_of(place)]

    def has_all(self, entries: Iterable[str]) -> bool:
        return all(entry in self.state.case.notebook for entry in entries)

    @property
    def verdict(self) -> str:
        """As it was judged, unless whoever was rightly named has got away."""
        verdict, escaped, culprit = (
            self.state.trial.verdict,
            self.state.people.escaped,
            self.episode.case.culprit,
        )
        named = VERDICTS.get(verdict, "failed") != "failed"
        return "got-away" if named and (culprit in escaped if culprit else escaped) else verdict

    @property
    def result(self) -> Result | Literal[""]:
        """How the episode has come out, as soon as that is settled."""
        scene, verdict = self.scene, self.verdict
        if verdict or not isinstance(scene, EndingScene):
            return VERDICTS.get(verdict, "")
        return scene.result or VERDICTS[slug(scene.verdict[0])]

    def holds(self, condition: Condition) -> bool:
        if isinstance(condition, Test):
            return self._passes(condition)
        if not isinstance(condition, Join):
            return condition
        if condition.word == "not":
            return not self.holds(condition.parts[0])
        return (all if condition.word == "and" else any)(map(self.holds, condition.parts))

    def _passes(self, test: Test) -> bool:
        state, book, name = self.state, self.rulebook, test.name
        match test.kind:
            case "level":
                levels = self.story.levels
                own = name in levels or name not in self.game.show.hero_words
                level = levels.get(name, 0) if own else book.level(self, name)
                return bool(COMPARE[test.compare](level, test.number))
            case "time":
                return self.has_come(test.number) != (test.compare == "<")
            case "has":
                return name in state.case.notebook
            case "broke":
                return name in state.case.broken
            case "seen":
                return name in self.story.seen
            case "met":
                return name in state.people.met
            case "won" | "lost":
                return self.story.stakes.get(name) is (test.kind == "won")
            case "verdict":
                return name == state.trial.verdict
            case "escaped":
                return name in state.people.escaped
            case "arrested":
                return name in state.people.arrested
        return name in state.trial.accused

    # When

    @property
    def has_clock(self) -> bool:
        return self.episode.deadline > 0

    @property
    def minutes_left(self) -> int | None:
        deadline = self.episode.deadline
        return max(0, deadline - self.state.clock.now) if deadline else None

    def has_come(self, moment: int, timer: str = "") -> bool:
        """Every rule asks the time here, so that `check` can try both answers.

        `timer` names the late clue or the beat, if the moment was set in play.
        """
        return self.state.clock.now >= moment

    @property
    def time_is_up(self) -> bool:
        return self.episode.deadline > 0 and self.has_come(self.episode.deadline)

    @property
    def minute_of_day(self) -> int:
        return (self.episode.clock + self.state.clock.now) % (24 * 60)

    @property
    def time(self) -> str:
        return time_of_day(self.minute_of_day)

    def cost(self, minutes: int) -> int:
        """What a span really takes off the clock. With no clock there is no cost to show."""
        return max(0, self._due(minutes)) if self.episode.deadline else 0

    def _due(self, minutes: int) -> int:
        clock = self.state.clock
        return ((minutes + 1) // 2 if clock.relaxed else minutes) - clock.slack


AnySituation = Situation[Any, Any, Any]
