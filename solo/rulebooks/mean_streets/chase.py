"""The hero runs somebody down, on foot or in anything with an engine."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated

from solo.engine.api import AnyOffer, hurrying, pass_time, rattle, shortlist, tactic
from solo.rulebooks.mean_streets import justice
from solo.rulebooks.mean_streets.checks import SEARCH_BONUS
from solo.rulebooks.mean_streets.pursuit import SHORTCUT_GAIN, STRETCH_MINUTES, Pursuit, Road
from solo.rulebooks.mean_streets.rolls import Aim, aim, foe_aim, foe_roll, show
from solo.rulebooks.mean_streets.scenes import gamble
from solo.rulebooks.mean_streets.tally import StreetTurn, best_partner
from solo.script.parts import Ids, Outcome, against

HEAD_OFF_GAIN = 2
CROWD_GAP = 2
WALK_BACK_MINUTES = 5
CORDON_MINUTES = 15


class ChaseScene(Road, frozen=True, kw_only=True):
    foes: Annotated[Ids, against("quarry")] = ()
    caught: Outcome = ()
    plate: Outcome = ()
    escaped: Outcome = ()


class Chase(Pursuit):
    SCENE = ChaseScene
    GAIN = -1
    OTHER = "quarry"

    # How well the quarry has melted into a crowd, once they have.
    margin: int | None = None

    def offers(self, turn: StreetTurn) -> Iterable[AnyOffer]:
        return shortlist(self._on_the_road(turn) if self.margin is None else self._in_a_crowd(turn))

    def takes_choices(self) -> bool:
        return super().takes_choices() and self.margin is None

    def teach(self, turn: StreetTurn) -> None:
        turn.explain(
            "Chases",
            "Close the gap to 0 before the last stretch ends. Each stretch is a clear run, "
            "which closes it by 1, and then a hazard.",
        )

    def caption(self, turn: StreetTurn) -> str:
        name, spare = turn.short(self.foe), self.left - self.gap
        if self.margin is not None:
            return f"{name} is somewhere in this crowd."
        pace = "is tiring: hold this pace" if spare >= 0 else f"gets away unless you gain {-spare}"
        trick = self.tricks and self.left and self.stretch % 2
        return f"{name} {pace}{', and is about to try something' if trick and spare < 0 else ''}."

    def fizzle(self, turn: StreetTurn) -> None:
        self.tell(turn, f"fizzles {self.way}")
        self.end(turn, True, "caught")

    def decided(self) -> bool:
        # The most that the shortcut and the partner could add to a clean run of hazards.
        spare = (SHORTCUT_GAIN - 1 if "shortcut" not in self.used else 0) + (HEAD_OFF_GAIN - 1)
        return self.gap > 2 * self.left + 1 + self.tricks_left + spare

    def gap_closed(self, turn: StreetTurn) -> None:
        if self.mode == "foot":
            self.tell(turn, "closing in")
        else:
            self._crash(turn)
        self.end(turn, True, "caught")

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
            self.margin = face - (dress + 1)
        else:
            self.tell(turn, "standing out")
            self.end(turn, True, "caught")

    def _on_the_road(self, turn: StreetTurn) -> Iterator[AnyOffer]:
        # When hazards alone cannot do it, the ways that can come first.
        behind = self.gap > 2 * self.left + 1
        yield from self.head_on(turn)
        if self.left and not behind:
            yield from self.detour(turn)
        yield from self.shortcut(turn)
        if "partner" not in self.used and (partner := best_partner(turn, "resourcefulness")):
            target, label = aim(turn, "resourcefulness", -1, partner), f"Send {partner.name} round"
            then = partial(self._headed_off, turn, partner.name)
            note = f"once: gain {HEAD_OFF_GAIN}, or lose 1"
            yield gamble(turn, "head-off", label, target, then, STRETCH_MINUTES, note)
        if behind:
            yield self._plate(turn)
        yield from self.sidewalk(turn)
        if self.left and behind:
            yield from self.detour(turn)
        if not behind:
            yield self._plate(turn)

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
        return gamble(turn, "plate", label, target, then, note="ends the chase; word comes sooner")

    def _let_go(self, turn: StreetTurn, success: bool) -> None:
        turn.tell("descriptions" if self.mode == "foot" else "plates", success)
        if not success:
            self.end(turn, False, "escaped")
            return
        with hurrying(turn):
            self.end(turn, False, *(("escaped",) if self.ends else ("plate", "escaped")))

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
        unhurt = foe_roll(turn, foe_aim(turn, self.foe, "toughness"))
        turn.tell("wrecks", unhurt, foe=turn.short(self.foe))
        if unhurt:
            pass_time(turn, WALK_BACK_MINUTES)
        else:
            rattle(turn, self.foe)

    def _lose_them(self, turn: StreetTurn) -> None:
        self.tell(turn, "falling behind")
        pass_time(turn, WALK_BACK_MINUTES)
        self.end(turn, False, "escaped")
