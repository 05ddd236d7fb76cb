"""The road that a chase and a getaway share: a gap, and on each stretch a hazard and a tell."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated, ClassVar, NamedTuple, Self

from msgspec import field

from solo.engine.api import AnyOffer, Contest, Gauge, Picture, Track, tactic
from solo.rulebooks.mean_streets import justice, vehicles
from solo.rulebooks.mean_streets.rolls import aim, teach_rolls
from solo.rulebooks.mean_streets.scenes import combined, gamble, sentence, wrap_up
from solo.rulebooks.mean_streets.tally import StreetTurn, rating
from solo.rulebooks.mean_streets.tells import Tell, beaten_by, in_view, next_tell
from solo.rulebooks.mean_streets.vehicles import own_ride
from solo.script.fields import Field, number_from, one_of
from solo.script.parts import ContestScene, Words, YesNo
from solo.text import counted, slug

STRETCHES, SHORT = 5, 3
STRETCH_MINUTES, WALK_BACK_MINUTES = 2, 5
# What the right reply adds to a gain, and the worst one to a loss.
EDGE = 2


class Reply(NamedTuple):
    """With no `trait` it is Running or Driving."""

    trait: str
    modifier: int
    gain: int
    loss: int


REPLIES = {
    "hazard": Reply("", 0, 1, 1),
    "shortcut": Reply("resourcefulness", -1, 2, 1),
    "round": Reply("coolness", 0, 0, 1),
    "force": Reply("toughness", 0, 1, 2),
}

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
    LONGEST = 20
    # What the hero gaining a length does to the gap.
    GAIN: ClassVar[int]
    # The word that the flavor tables use for the other side.
    OTHER: ClassVar[str]
    TELLS: ClassVar[dict[str, Tell]]
    ADVICE: ClassVar[str]
    # The options for the replies, besides the hazard's own.
    LABELS: ClassVar[dict[str, str]]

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
    terrain: str = ""
    intent: str = ""
    # What somebody who has walked away from a crash is doing.
    wreck: str = ""

    @classmethod
    def open(cls, turn: StreetTurn) -> Self:
        scene = turn.scene_as(Road)
        mode = own_ride(turn) if scene.on_wheels or slug(scene.by) == "own" else mode_of(scene.by)
        # A scene that nobody wrote may be anywhere in town.
        usual = "streets" if scene.line else turn.chance.stream("flavor").pick(_ANYWHERE)
        usual = "streets" if scene.on_wheels else usual
        terrain = scene.terrain or ("harbor" if mode == "boat" and not scene.line else usual)
        table = scene.hazards or _stock_hazards(mode, terrain)
        return cls(scene.foe, mode, table, scene.stretches, scene.tricks, terrain=terrain)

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
    def pace(self) -> str:
        """The same, for tables that only tell feet from engines."""
        return "on foot" if self.mode == "foot" else "at speed"

    @property
    def quitting_minutes(self) -> int:
        """More than it could take to see the thing through, and lose."""
        return (self.left + 1) * STRETCH_MINUTES + 2 * WALK_BACK_MINUTES

    def takes_choices(self) -> bool:
        return not (self.ends or self.wreck)

    def offers(self, turn: StreetTurn) -> Iterable[AnyOffer]:
        return in_view(self.at_the_wreck(turn) if self.wreck else self._on_the_road(turn))

    def begin(self, turn: StreetTurn) -> None:
        own, theirs = max(0, rating(turn, self.skill)), turn.stats(self.foe).of(self.skill)
        if self.mode != "foot":
            if not (ride := vehicles.best_ride(turn, self.mode)):
                turn.tell("borrowed rides")
            own += ride
            theirs += turn.stats(self.foe).vehicle
        # The book's 6 goes with five stretches.
        self.gap = self.stretches + 1 + self.GAIN * (own - theirs)
        if self.gap < 1:
            self.fizzle(turn)
            return
        turn.emit("change", f"Speed {own} against {theirs}: the gap starts at {self.gap}.")
        self.teach(turn)
        if self.tricks:
            turn.explain(
                "Reading the road",
                f"Watch what they are about to do. The reply that beats it gains {EDGE} more if "
                f"it works, and the one that walks into it loses {EDGE} more if it fails. "
                f"{self.ADVICE}",
            )
        self._next_stretch(turn)

    def picture(self, turn: StreetTurn) -> Picture:
        if self.wreck:
            return Picture(type(self).__name__, caption=self.caption(turn))
        pair = (turn.sheet.name, turn.short(self.foe))
        behind, ahead = pair if self.GAIN < 0 else pair[::-1]
        runs = f"{counted(self.left, 'clear run')} to come" if self.left else "last chance"
        length = max(self.gap, self.stretches + 4)
        track = Track(behind, ahead, self.gap, length, f"gap {self.gap}, {runs}")
        stretch = Gauge("Stretch", self.stretch, self.stretches)
        caption = self.caption(turn)
        if self.intent:
            caption = f"{turn.short(self.foe)} {self.TELLS[self.intent].warning}. {caption}"
        return Picture(type(self).__name__, (stretch,), track, caption)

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

    def extras(self, turn: StreetTurn) -> Iterator[AnyOffer]:
        """What may be done besides the four replies, with the most useful first."""
        raise NotImplementedError

    def at_the_wreck(self, turn: StreetTurn) -> Iterator[AnyOffer]:
        raise NotImplementedError

    # What the hero can do on either side of it

    def sidewalk(self, turn: StreetTurn) -> Iterator[AnyOffer]:
        if "sidewalk" not in self.used:
            label = {
                "on foot": "Flatten whoever is in the way",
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

    def end(self, turn: StreetTurn, good: bool, outcome: str) -> None:
        wrap_up(turn, self.foe, good, self.ends.get(outcome, outcome))

    def tell(self, turn: StreetTurn, table: str) -> None:
        turn.tell(table, foe=turn.short(self.foe))

    def teach_crowds(self, turn: StreetTurn) -> None:
        teach_rolls(turn)
        turn.explain(
            "Crowds", "To blend in, roll over your Dress Sense. The margin hinders the spotter."
        )

    def _on_the_road(self, turn: StreetTurn) -> Iterator[AnyOffer]:
        for name, reply in REPLIES.items():
            target = aim(turn, reply.trait or self.skill, reply.modifier)
            label, then = self.LABELS.get(name, self.hazard[0]), partial(self._replied, turn, name)
            note = f"+{reply.gain}/-{reply.loss}"
            plain = gamble(turn, name, label, target, then, STRETCH_MINUTES, note)
            yield plain
            yield from combined(turn, plain, target, then, STRETCH_MINUTES)
        stunts = [v for v in vehicles.at_hand(turn, self.mode, self.terrain) if v not in self.used]
        for name in sorted(stunts, key=lambda name: not self._beats(vehicles.STUNTS[name].like)):
            stunt, then = vehicles.STUNTS[name], partial(self._pulled_stunt, turn, name)
            target, note = vehicles.stunt_aim(turn, name), self._stunt_note(stunt.like)
            yield gamble(turn, name, stunt.label, target, then, STRETCH_MINUTES, note)
        yield from self.extras(turn)

    def _stunt_note(self, reply: str) -> str:
        """What a plain reply beats is for the player to read from the road. A stunt says."""
        stakes = "once; +1/-0"
        return f"{stakes}, beats {beaten_by(self.TELLS, reply)}" if self.intent else stakes

    def _beats(self, reply: str) -> bool:
        return bool(self.intent) and self.TELLS[self.intent].right == reply

    def _next_stretch(self, turn: StreetTurn) -> None:
        self.stretch += 1
        self.gap -= 1
        if self.gap < 1:
            self.gap_closed(turn)
        elif self.decided():
            self.road_ends(turn)
        else:
            self._meet_hazard(turn)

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
            sight = f"{sentence(turn.flavor(f'camera angles {self.pace}'))} {sight}"
        turn.say(sight)
        if self.tricks:
            self.intent = next_tell(turn, self.TELLS, self.intent)
            self.tell(turn, f"{self.OTHER} tells {self.pace} {self.intent}")

    def _replied(self, turn: StreetTurn, name: str, success: bool) -> None:
        if name == "hazard":
            turn.say(self.hazard[1 if success else 2])
        else:
            tables = {
                "shortcut": f"shortcuts {self.way}",
                "round": "going round",
                "force": f"{self.OTHER} meets force {self.pace}",
            }
            turn.tell(tables[name], success, foe=turn.short(self.foe))
        if success:
            self._gain(turn, name, REPLIES[name].gain)
            return
        loss, tell = REPLIES[name].loss, self.TELLS.get(self.intent)
        if tell and tell.wrong == name:
            loss += EDGE
            turn.emit("change", f"That was the worst reply to {tell.name}: you lose {loss}.")
        self.move_on(turn, -loss)

    def _pulled_stunt(self, turn: StreetTurn, vehicle: str, success: bool) -> None:
        self.used.append(vehicle)
        turn.tell(f"{vehicle} stunts", success, foe=turn.short(self.foe))
        if success:
            self._gain(turn, vehicles.STUNTS[vehicle].like, 1)
        else:
            self.move_on(turn, 0)

    def _gain(self, turn: StreetTurn, reply: str, gain: int) -> None:
        if self._beats(reply):
            gain += EDGE
            turn.emit(
                "change", f"You were ready for {self.TELLS[self.intent].name}, and gain {gain}."
            )
        self.move_on(turn, gain)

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
