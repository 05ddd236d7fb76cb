"""The road that a chase and a getaway share: a gap, clear runs, and a hazard after each."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, ClassVar, Self

from msgspec import field

from solo.engine.api import AnyOffer, Contest, Gauge, Picture, Track, tactic
from solo.rulebooks.mean_streets import justice
from solo.rulebooks.mean_streets.rolls import aim, foe_aim, foe_roll, teach_rolls
from solo.rulebooks.mean_streets.scenes import combined, gamble, sentence, wrap_up
from solo.rulebooks.mean_streets.tally import StreetTurn, current, partners, rating
from solo.script.fields import Field, number_from, one_of
from solo.script.parts import ContestScene, Words, YesNo
from solo.text import counted, slug

STRETCHES, SHORT = 5, 3
SHORTCUT_GAIN, SHORTCUT_LOSS = 3, 2
STRETCH_MINUTES, DETOUR_MINUTES = 2, 4

# The stock hazards that each terrain draws on: on foot, and on wheels.
TERRAINS = {
    "streets": ("streets", "streets"),
    "alleys": ("alleys", "streets"),
    "rooftops": ("rooftops", "streets"),
    "docks": ("docks", "docks"),
    "harbor": ("docks", "docks"),
    "harbour": ("docks", "docks"),
    "river": ("docks", "docks"),
    "market": ("market", "streets"),
    "indoors": ("indoors", "streets"),
    "freeway": ("streets", "freeway"),
    "hills": ("hills", "hills"),
    "park": ("hills", "hills"),
}
_MODES = {
    "foot": ("foot", "feet", "running", "skates"),
    "boat": ("boat", "speedboat", "motorboat", "launch", "ferry", "yacht", "tug"),
    "bike": ("bike", "motorbike", "motorcycle", "bicycle", "scooter", "moped"),
    "helicopter": ("helicopter", "chopper", "plane"),
}
_ANYWHERE = ("streets", "streets", "alleys", "market", "rooftops", "docks")


def mode_of(by: str) -> str:
    """Whatever is not foot, boat, bike or helicopter handles like a car."""
    words = slug(by).split("-")
    return next((mode for mode, names in _MODES.items() if any(w in names for w in words)), "car")


class Road(ContestScene, frozen=True, kw_only=True):
    by: Words = "foot"
    terrain: Annotated[str, one_of(*TERRAINS)] = ""
    stretches: Annotated[int, number_from(1, 12)] = STRETCHES
    hazards: Annotated[str, Field("table")] = ""
    tricks: YesNo = True


class Pursuit(Contest[StreetTurn]):
    """`ends` renames the outcomes when the pursuit grew out of a fight."""

    MOMENT = "chase"
    # What the hero gaining a length does to the gap.
    GAIN: ClassVar[int]
    # The word that the flavor tables use for the other side.
    OTHER: ClassVar[str]

    foe: str
    mode: str
    table: str
    stretches: int
    tricks: bool
    ends: dict[str, str] = field(default_factory=dict)
    gap: int = 0
    stretch: int = 0
    hazard: tuple[str, ...] = ()
    used: list[str] = field(default_factory=list)

    @classmethod
    def open(cls, turn: StreetTurn) -> Self:
        scene = turn.scene_as(Road)
        mode = mode_of(scene.by)
        # A scene that nobody wrote may be anywhere in town.
        usual = "streets" if scene.line else turn.chance.stream("flavor").pick(_ANYWHERE)
        table = scene.hazards or _stock_hazards(mode, scene.terrain or usual)
        return cls(scene.foe, mode, table, scene.stretches, scene.tricks)

    @classmethod
    def out_of_a_fight(cls, foe: str, tricks: bool, ends: dict[str, str]) -> Self:
        return cls(foe, "foot", _stock_hazards("foot", "alleys"), SHORT, tricks, ends)

    @property
    def skill(self) -> str:
        return "running" if self.mode == "foot" else "driving"

    @property
    def way(self) -> str:
        """The word that the flavor tables use for this way of getting about."""
        ways = {"foot": "on foot", "boat": "afloat", "helicopter": "aloft"}
        return ways.get(self.mode, "on wheels")

    @property
    def left(self) -> int:
        """Stretches still to come after this one."""
        return self.stretches - self.stretch

    @property
    def tricks_left(self) -> int:
        return self.stretches // 2 - self.stretch // 2 if self.tricks else 0

    def takes_choices(self) -> bool:
        return not self.ends

    def begin(self, turn: StreetTurn) -> None:
        own, theirs = max(0, rating(turn, self.skill)), turn.stats(self.foe).of(self.skill)
        if self.mode != "foot":
            ride = max([current(turn, self.mode), *(p.levels[self.mode] for p in partners(turn))])
            if not ride:
                turn.tell("borrowed rides")
            own += max(1, ride)
            theirs += turn.stats(self.foe).vehicle
        # The book's 6 goes with five stretches.
        self.gap = self.stretches + 1 + self.GAIN * (own - theirs)
        if self.gap < 1:
            self.fizzle(turn)
            return
        turn.emit("change", f"Speed {own} against {theirs}: the gap starts at {self.gap}.")
        self.teach(turn)
        self._next_stretch(turn)

    def picture(self, turn: StreetTurn) -> Picture:
        pair = (turn.sheet.name, turn.short(self.foe))
        behind, ahead = pair if self.GAIN < 0 else pair[::-1]
        runs = f"{counted(self.left, 'clear run')} to come" if self.left else "last chance"
        length = max(self.gap, self.stretches + 4)
        track = Track(behind, ahead, self.gap, length, f"gap {self.gap}, {runs}")
        stretch = Gauge("Stretch", self.stretch, self.stretches)
        return Picture(type(self).__name__, (stretch,), track, self.caption(turn))

    # What the two kinds settle for themselves

    def teach(self, turn: StreetTurn) -> None:
        raise NotImplementedError

    def caption(self, turn: StreetTurn) -> str:
        raise NotImplementedError

    def fizzle(self, turn: StreetTurn) -> None:
        raise NotImplementedError

    def decided(self) -> bool:
        """Whether nothing on the rest of the road could close the gap."""
        raise NotImplementedError

    def gap_closed(self, turn: StreetTurn) -> None:
        raise NotImplementedError

    def road_ends(self, turn: StreetTurn) -> None:
        raise NotImplementedError

    # What the hero can do on either side of it

    def head_on(self, turn: StreetTurn) -> Iterator[AnyOffer]:
        target, then = aim(turn, self.skill), partial(self._took_hazard, turn)
        note = "gain 1, or lose 1"
        plain = gamble(turn, "hazard", self.hazard[0], target, then, STRETCH_MINUTES, note)
        yield plain
        yield from combined(turn, plain, target, then, STRETCH_MINUTES)

    def detour(self, turn: StreetTurn) -> Iterator[AnyOffer]:
        if f"round {self.stretch - 1}" not in self.used:
            act, note = partial(self._went_round, turn), "safe, gains nothing; not twice running"
            yield tactic(turn, "round", "Go round", act, DETOUR_MINUTES, note=note)

    def shortcut(self, turn: StreetTurn) -> Iterator[AnyOffer]:
        if "shortcut" not in self.used:
            target, then = aim(turn, "resourcefulness", -1), partial(self._took_shortcut, turn)
            note = f"once: gain {SHORTCUT_GAIN}, or lose {SHORTCUT_LOSS}"
            label = "Gamble on a shortcut"
            plain = gamble(turn, "shortcut", label, target, then, STRETCH_MINUTES, note)
            yield plain
            yield from combined(turn, plain, target, then, STRETCH_MINUTES)

    def sidewalk(self, turn: StreetTurn) -> Iterator[AnyOffer]:
        if "sidewalk" not in self.used:
            label = {
                "on foot": "Barge through, and never mind who",
                "on wheels": "Take to the sidewalk",
            }.get(self.way, "Cut through where it's forbidden")
            act, note = partial(self._took_sidewalk, turn), "once: gain 1 for sure"
            yield tactic(
                turn,
                "sidewalk",
                label,
                act,
                STRETCH_MINUTES,
                note=note,
                risk=justice.RECKLESS,
                trouble=True,
            )

    def move_on(self, turn: StreetTurn, gain: int) -> None:
        self.gap += self.GAIN * gain
        if self.gap < 1:
            self.gap_closed(turn)
        elif not self.left:
            self.road_ends(turn)
        else:
            self._next_stretch(turn)

    def end(self, turn: StreetTurn, good: bool, *outcomes: str) -> None:
        wrap_up(turn, self.foe, good, *(self.ends.get(outcome, outcome) for outcome in outcomes))

    def tell(self, turn: StreetTurn, table: str) -> None:
        turn.tell(table, foe=turn.short(self.foe))

    def teach_crowds(self, turn: StreetTurn) -> None:
        teach_rolls(turn)
        turn.explain(
            "Crowds", "To blend in, roll over your Dress Sense. The margin hinders the spotter."
        )

    def _next_stretch(self, turn: StreetTurn) -> None:
        self.stretch += 1
        self.gap -= 1
        if self.gap > 0 and self.tricks and self.stretch % 2 == 0:
            self._foes_turn(turn)
        if self.gap < 1:
            self.gap_closed(turn)
        elif self.decided():
            self.road_ends(turn)
        else:
            self._meet_hazard(turn)

    def _foes_turn(self, turn: StreetTurn) -> None:
        name, success = turn.short(self.foe), foe_roll(turn, foe_aim(turn, self.foe, self.skill))
        way = "on foot" if self.mode == "foot" else "at speed"
        turn.tell(f"{self.OTHER} tricks {way}", success, foe=name)
        self.gap += -self.GAIN if success else self.GAIN
        turn.emit("change", f"{name} {'gains' if success else 'loses'} 1.")

    def _meet_hazard(self, turn: StreetTurn) -> None:
        name = turn.short(self.foe)
        sight, *rest = turn.row(self.table, foe=name)
        # An author's table may leave out the label, the two results, or any cell but the hazard.
        cells = ["", *rest] if len(rest) == 2 else [*rest, "", "", ""][:3]
        if not all(cells):
            cells = [
                own or stock for own, stock in zip(cells, turn.row("plain hazards"), strict=False)
            ]
        self.hazard, sight = (cells[0], *map(sentence, cells[1:])), sentence(sight)
        if self.stretch in (1, SHORT + 1):
            way = "on foot" if self.mode == "foot" else "at speed"
            sight = f"{sentence(turn.flavor(f'camera angles {way}'))} {sight}"
        turn.say(sight)

    def _took_hazard(self, turn: StreetTurn, success: bool) -> None:
        turn.say(self.hazard[1 if success else 2])
        self.move_on(turn, 1 if success else -1)

    def _went_round(self, turn: StreetTurn) -> None:
        self.used.append(f"round {self.stretch}")
        self.tell(turn, "detours")
        self.move_on(turn, 0)

    def _took_shortcut(self, turn: StreetTurn, success: bool) -> None:
        self.used.append("shortcut")
        turn.tell(f"shortcuts {self.way}", success)
        self.move_on(turn, SHORTCUT_GAIN if success else -SHORTCUT_LOSS)

    def _took_sidewalk(self, turn: StreetTurn) -> None:
        self.used.append("sidewalk")
        self.tell(turn, f"recklessness {self.way}")
        justice.tip_scale(turn, 1)
        self.move_on(turn, 1)


def _stock_hazards(mode: str, terrain: str) -> str:
    if mode in ("boat", "helicopter"):
        return "hazards afloat" if mode == "boat" else "hazards aloft"
    on_foot, on_wheels = TERRAINS[terrain]
    return f"hazards on foot {on_foot}" if mode == "foot" else f"hazards on wheels {on_wheels}"
