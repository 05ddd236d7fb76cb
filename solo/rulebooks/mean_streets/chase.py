"""The hero runs somebody down, on foot or in anything with an engine."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated, ClassVar

from solo.engine.api import (
    AnyOffer,
    Fallbacks,
    folded,
    giving_up,
    hurrying,
    pass_time,
    rattle,
    tactic,
)
from solo.rulebooks.mean_streets import justice
from solo.rulebooks.mean_streets.checks import SEARCH_BONUS
from solo.rulebooks.mean_streets.pursuit import (
    EDGE,
    REPLIES,
    STRETCH_MINUTES,
    WALK_BACK_MINUTES,
    Pursuit,
    Road,
)
from solo.rulebooks.mean_streets.rolls import Aim, aim, foe_aim, foe_roll, show
from solo.rulebooks.mean_streets.scenes import gamble
from solo.rulebooks.mean_streets.tally import StreetTurn, best_partner, wind
from solo.rulebooks.mean_streets.tells import Tell, in_view
from solo.script.parts import Ids, Outcome, against

HEAD_OFF_GAIN = 2
CROWD_GAP = 2
CORDON_MINUTES = 15

# The ways to stop a quarry who has walked away from a crash: an id, a label, a trait, a modifier.
_ARRESTS = {
    "fights": (
        ("slug", "Get your punch in first", "fighting", 1),
        ("talk", "Point out that it is over", "fast-talking", 0),
    ),
    "runs": (
        ("run-down", "Jump out and run", "running", 1),
        ("cut-off", "Work out where they must come out", "resourcefulness", 0),
    ),
}


class ChaseScene(Road, frozen=True, kw_only=True):
    foes: Annotated[Ids, against("quarry")] = ()
    caught: Outcome = ()
    plate: Outcome = ()
    escaped: Outcome = ()


class Chase(Pursuit):
    SCENE = ChaseScene
    FALLS_BACK: ClassVar[Fallbacks] = {"plate": ("escaped",)}
    ON_WHEELS = "A chase, in your own vehicle"
    GAIN = -1
    OTHER = "quarry"
    TELLS: ClassVar[dict[str, Tell]] = {
        "sprint": Tell("a sprint", "is about to sprint", "hazard", "round"),
        "turn": Tell("a turn", "is about to turn off", "shortcut", "force"),
        "trap": Tell("a trap", "is laying a trap", "round", "hazard"),
        "crush": Tell("a crush", "is making for the crush", "force", "shortcut"),
    }
    ADVICE = "Go straight at a sprint, cut off a turn, go round a trap, and bull through a crush."
    LABELS: ClassVar[dict[str, str]] = {
        "shortcut": "Cut the corner",
        "round": "Ease off and go round",
        "force": "Bull your way through",
    }

    # How well the quarry has melted into a crowd, once they have.
    margin: int | None = None

    def offers(self, turn: StreetTurn) -> Iterable[AnyOffer]:
        return super().offers(turn) if self.margin is None else in_view(self._in_a_crowd(turn))

    def takes_choices(self) -> bool:
        return super().takes_choices() and self.margin is None

    def teach(self, turn: StreetTurn) -> None:
        turn.explain(
            "Chases",
            "Close the gap to 0 before the last stretch ends. Each stretch is a clear run, "
            "which closes it by 1, and then a hazard. An option's +2/-1 is what you gain or lose.",
        )

    def caption(self, turn: StreetTurn) -> str:
        name, spare = turn.short(self.foe), self.left - self.gap
        if self.margin is not None:
            return f"{name} is somewhere in this crowd."
        if self.wreck:
            return f"{name} is out of the wreck, and {self.wreck}."
        return "You are on course to catch up." if spare >= 0 else f"You need to gain {-spare}."

    def fizzle(self, turn: StreetTurn) -> None:
        self.tell(turn, f"fizzles {self.way}")
        self.end(turn, True, "caught")

    def decided(self) -> bool:
        best = max(reply.gain for reply in REPLIES.values()) + (EDGE if self.tricks else 0)
        return self.gap > self.left + best * (self.left + 1)

    def gap_closed(self, turn: StreetTurn) -> None:
        if self.mode == "foot":
            self.tell(turn, "closing in")
            self.end(turn, True, "caught")
        else:
            self._crash(turn)

    def road_ends(self, turn: StreetTurn) -> None:
        if not (self.tricks and self.mode == "foot" and self.gap <= CROWD_GAP):
            self._lose_them(turn)
            return
        name, dress = turn.short(self.foe), turn.stats(self.foe).dress_sense
        self.tell(turn, "crowds")
        blend = Aim(name, "dress-sense", "Dress Sense, reversed", dress, reversed=True)
        face = turn.chance.die(6)
        self.teach_crowds(turn)
        show(turn, blend, face)
        if blend.passes(face):
            self.margin, self.intent = face - (dress + 1), ""
        else:
            self.tell(turn, "standing out")
            self.end(turn, True, "caught")

    def extras(self, turn: StreetTurn) -> Iterator[AnyOffer]:
        if "partner" not in self.used and (partner := best_partner(turn, "resourcefulness")):
            limp = partner.levels["handicapped"] if self.mode == "foot" else 0
            target = aim(turn, "resourcefulness", -1 - limp, partner)
            label = f"Send {partner.name} round"
            then = partial(self._headed_off, turn, partner.name)
            note = f"once: gain {HEAD_OFF_GAIN}, or lose 1"
            yield gamble(turn, "head-off", label, target, then, STRETCH_MINUTES, note)
        yield from self.sidewalk(turn)
        yield folded(self._plate(turn))

    def at_the_wreck(self, turn: StreetTurn) -> Iterator[AnyOffer]:
        risk = "they get away" if "wreck" in self.used else ""
        for name, label, trait, modifier in _ARRESTS[self.wreck]:
            target, then = aim(turn, trait, modifier), partial(self._tried_arrest, turn, name)
            yield gamble(turn, name, label, target, then, STRETCH_MINUTES, risk=risk)

    def _in_a_crowd(self, turn: StreetTurn) -> Iterator[AnyOffer]:
        margin, then = self.margin or 0, partial(self._searched_crowd, turn)
        target = aim(turn, "eye-for-detail", -margin)
        yield gamble(turn, "scan", "Scan the faces", target, then, 1)
        target, label = aim(turn, "fast-talking", -1 - margin), "Work the crowd: who just ran in?"
        yield gamble(turn, "ask-round", label, target, then, WALK_BACK_MINUTES)
        label, act = "Put the whole crowd against the wall", partial(self._cordon, turn)
        yield tactic(
            turn, "cordon", label, act, CORDON_MINUTES, note="sure", risk="an outrage", trouble=True
        )
        yield self._plate(turn)

    def _plate(self, turn: StreetTurn) -> AnyOffer:
        label = f"Let go, and get {'a description' if self.mode == 'foot' else 'the number'}"
        target, then = aim(turn, "eye-for-detail", SEARCH_BONUS), partial(self._let_go, turn)
        note = "ends the chase; word comes sooner"
        return giving_up(gamble(turn, "plate", label, target, then, self.quitting_minutes, note))

    def _let_go(self, turn: StreetTurn, success: bool) -> None:
        turn.tell("descriptions" if self.mode == "foot" else "plates", success)
        if not success:
            self.end(turn, False, "escaped")
            return
        with hurrying(turn):
            self.end(turn, False, "escaped" if self.ends else "plate")

    def _headed_off(self, turn: StreetTurn, partner: str, success: bool) -> None:
        self.used.append("partner")
        turn.tell("heading off", success, foe=turn.short(self.foe), partner=partner)
        self.move_on(turn, HEAD_OFF_GAIN if success else -1)

    def _searched_crowd(self, turn: StreetTurn, success: bool) -> None:
        turn.tell("crowd searches", success, foe=turn.short(self.foe))
        self.end(turn, success, "caught" if success else "escaped")

    def _cordon(self, turn: StreetTurn) -> None:
        self.tell(turn, "cordons")
        justice.tip_scale(turn, 2)
        self.end(turn, True, "caught")

    def _crash(self, turn: StreetTurn) -> None:
        self.tell(turn, f"crashes {self.way}")
        stats = turn.stats(self.foe)
        if foe_roll(turn, foe_aim(turn, self.foe, "toughness")):
            fights = stats.fighting >= stats.running and not stats.coward
            self.wreck = "fights" if fights else "runs"
            self.tell(turn, f"out of the wreck {self.wreck}")
        else:
            self.tell(turn, "groggy in the wreck")
            rattle(turn, self.foe)
            self.end(turn, True, "caught")

    def _tried_arrest(self, turn: StreetTurn, how: str, success: bool) -> None:
        """Whoever gets the better of one try does the other thing, and there is one try more."""
        turn.tell(f"arrests {how}", success, foe=turn.short(self.foe))
        if success:
            self.end(turn, True, "caught")
            return
        if self.wreck == "fights":
            wind(turn)
        if "wreck" in self.used:
            self.tell(turn, "fresh rides")
            self.end(turn, False, "escaped")
            return
        self.used.append("wreck")
        if self.wreck == "runs" and not turn.stats(self.foe).coward:
            self.wreck = "fights"
            self.tell(turn, "turning at bay")
        else:
            self.wreck = "runs"
            self.tell(turn, "running on")

    def _lose_them(self, turn: StreetTurn) -> None:
        self.tell(turn, "falling behind")
        pass_time(turn, WALK_BACK_MINUTES)
        self.end(turn, False, "escaped")
