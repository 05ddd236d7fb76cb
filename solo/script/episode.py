"""One cut of an episode, whole, with its truth settled."""

from collections.abc import Iterator

from msgspec import Struct

from solo.case.model import Case, Word
from solo.script.fields import spoken
from solo.script.parts import (
    AnyScene,
    Challenge,
    Entry,
    Hunch,
    Part,
    Person,
    Place,
    Question,
    RandomEvent,
    Stake,
    Title,
)
from solo.script.steps import Do, Passage, steps_in


class Episode(Struct, frozen=True):
    """Times are minutes from the start of play. `beats` are the beats and acts that can cut in."""

    header: Title
    cut: str
    start: str
    clock: int
    deadline: int
    scenes: dict[str, AnyScene]
    places: dict[str, Place]
    beats: tuple[AnyScene, ...]
    events: tuple[RandomEvent, ...]
    cast: dict[str, Person]
    entries: dict[str, Entry]
    challenges: dict[str, Challenge]
    questions: dict[str, Question]
    hunches: dict[str, Hunch]
    stakes: dict[str, Stake]
    case: Case
    # The words for blanks that come with having an entry, seeing a scene or meeting someone.
    words: dict[tuple[str, str], tuple[Word, ...]]
    # Whether its author wrote any reply with `asked`.
    talks: bool
    # The people, scenes and entries of every cut. Any other topic is in the author's own words.
    named: frozenset[str] = frozenset()

    @property
    def title(self) -> str:
        return self.header.name

    def listed_as(self, entry: str) -> str:
        """The line of the notebook that has an entry: a statement stands in its account."""
        claim = self.case.claims.get(entry)
        return claim.account if claim and claim.account else entry

    def parts(self) -> Iterator[Part]:
        case = self.entries, self.challenges, self.questions, self.hunches, self.stakes
        for group in (self.scenes, self.cast, *case):
            yield from group.values()

    def clues_from(self, passage: Passage, onward: bool = True) -> set[str]:
        """Those in a passage and, going `onward`, in the scenes it leads to short of a place."""
        steps, visited = [*steps_in(passage)], set[str]()
        for step in steps if onward else ():
            if isinstance(step, Do) and step.verb == "go" and step.name not in visited:
                visited.add(step.name)
                scene = self.scenes.get(step.name)
                steps += scene.steps() if scene and scene.kind != "place" else ()
        return {step.name for step in steps if isinstance(step, Do) and step.verb == "clue"}

    def name_of(self, name: str) -> str:
        part = self.entries.get(name) or self.cast.get(name) or self.scenes.get(name)
        return part.name if part else spoken(name)
