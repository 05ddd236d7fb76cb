"""Every heading, key and effect that the format has, with those that a rulebook adds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from solo.script import parts
from solo.script.fields import Field, Fields, fields_of
from solo.script.parts import AnyScene, ContestScene, Entry, Part, Person, Stats

KINDS: dict[str, type[Part]] = {
    "scene": parts.Scene,
    "place": parts.Place,
    "beat": parts.Beat,
    "act": parts.Act,
    "event": parts.RandomEvent,
    "ending": parts.EndingScene,
    "suspect": parts.Suspect,
    "witness": Person,
    "cast": Person,
    "clue": parts.Clue,
    "claim": parts.Claim,
    "account": parts.Account,
    "deduction": parts.Deduction,
    "challenge": parts.Challenge,
    "question": parts.Question,
    "hunch": parts.Hunch,
    "stake": parts.Stake,
    "cut": parts.Cut,
}

# The library reads what stands under these.
CARRIED = ("table", "hero", "partner")

CHOICE: Fields = {
    "if": Field("condition", True),
    "once": Field("yesno"),
    "takes": Field("minutes", 0),
    "about": Field("subjects"),
    "risk": Field("text", ""),
    "shown": Field("entries"),
    "asked": Field("topics"),
    "typed": Field("words"),
    "revealed-by": Field("entries"),
    "wrong": Field("passage", ()),
    "aka": Field("list"),
}

BLOCKS = ("if", "else-if", "else", "success", "failure", "notice")
EFFECTS = (
    "roll", "go", "clue", "set", "unset", "count", "time", "meet", "arrest", "bonus", "setback",
    "tip", "call", "outcome", "win", "lose", "escape", "deal-a-case",
)  # fmt: skip

_GROUPS = {"scene": AnyScene, "person": Person, "entry": Entry}


@dataclass(frozen=True)
class Vocabulary:
    """The words that a rulebook adds to the format. Every key is an id."""

    traits: tuple[str, ...] = ()
    facts: tuple[str, ...] = ()
    stats: type[Stats] = Stats
    effects: Fields = field(default_factory=dict)
    scenes: Mapping[str, type[ContestScene]] = field(default_factory=dict)
    # What a hero's contacts can be asked to do.
    favors: tuple[str, ...] = ()
    # The traits and facts that give way to a flag of the same name.
    newer_words: tuple[str, ...] = ()

    @cached_property
    def kinds(self) -> dict[str, type[Part]]:
        return {**KINDS, **self.scenes}

    @cached_property
    def fields(self) -> dict[str, Fields]:
        """The keys that may stand under each kind of heading."""
        stats = fields_of(self.stats)
        return {
            kind: {**fields_of(part), **(stats if issubclass(part, Person) else {})}
            for kind, part in self.kinds.items()
        }

    def group(self, kind: str) -> str:
        """Names must differ within a group: scenes, people, entries, or any other one kind."""
        if kind not in self.kinds:
            return ""
        return next((name for name, t in _GROUPS.items() if issubclass(self.kinds[kind], t)), kind)
