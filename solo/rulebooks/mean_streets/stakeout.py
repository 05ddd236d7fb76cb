"""Surveillance: a method, a spot and a cover, and then a cut to the moment that matters."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated, Literal, Self

from solo.engine.api import (
    AnyOffer,
    Contest,
    Exit,
    Gauge,
    Picture,
    finish,
    hear_of,
    leave_contest,
    miss,
    pass_time,
    run,
    shortlist,
    sway_next_roll,
    tactic,
    unlawfully,
)
from solo.rulebooks.mean_streets import justice
from solo.rulebooks.mean_streets.rolls import aim, reversed_aim, roll
from solo.rulebooks.mean_streets.scenes import allowed, combined, gamble, wrap_up
from solo.rulebooks.mean_streets.surveillance import METHODS, SKILL, SPOTS, WIRES, bargain, watchful
from solo.rulebooks.mean_streets.tally import StreetTurn, best_partner, wind
from solo.script.fields import some_of
from solo.script.parts import ContestScene, Ids, Outcome, against

WARRANT_MINUTES = 30
COSTUME_MINUTES = 10
MORE_MINUTES = 15
EXPLAINING_MINUTES = 10


class StakeoutScene(ContestScene, frozen=True, kw_only=True):
    foes: Annotated[Ids, against("target")] = ()
    methods: Annotated[Ids, some_of(*METHODS)] = tuple(METHODS)
    sees: Outcome = ()
    more: Outcome = ()
    moves_in: Outcome = ()
    made: Outcome = ()


class Stakeout(Contest[StreetTurn]):
    SCENE = StakeoutScene
    MOMENT = "stakeout"

    who: str
    step: Literal["method", "spot", "warrant", "cover", "seen", "noticed"] = "method"
    method: str = ""
    now: int = 0
    later: int = 0
    # The labels of the close and the far spot, then a costume's label and how it looks.
    spots: tuple[str, ...] = ()
    costume: tuple[str, ...] = ()
    dressed: bool = False
    unlawful: bool = False
    seen: bool = False
    substituted: bool = False
    # Where `sees` leads, unless the outcome that follows it leads somewhere else.
    onward: Exit | None = None

    @classmethod
    def open(cls, turn: StreetTurn) -> Self:
        return cls(turn.scene.foes[0], costume=turn.row("stakeout covers"))

    def begin(self, turn: StreetTurn) -> None:
        hear_of(turn, self.who)
        turn.explain(
            "Stakeouts",
            "Set it up, and one Stakeout roll says whether you go unnoticed. Waiting for more "
            "takes another roll.",
        )
        method, *others = dict.fromkeys(turn.scene_as(StakeoutScene).methods or METHODS)
        if not others:
            turn.spend(METHODS[method].minutes)
            self._choose_method(turn, method)

    def offers(self, turn: StreetTurn) -> Iterable[AnyOffer]:
        steps = {
            "method": self._methods,
            "spot": self._spots,
            "warrant": self._warrants,
            "cover": self._covers,
            "seen": self._next_moves,
            "noticed": self._excuses,
        }
        return shortlist(steps[self.step](turn))

    def picture(self, turn: StreetTurn) -> Picture:
        name = turn.short(self.who)
        caption = {
            "seen": f"{name} has no idea that you are there, and may not be finished.",
            "noticed": f"{name} knows that somebody is there, but not yet who.",
        }.get(self.step, f"{name} suspects nothing so far.")
        now, later = watchful(turn, self.now).level, self._later(turn)
        gauges = [] if self.seen else [Gauge("Going unnoticed", now, 6)]
        if self.method:
            gauges.append(Gauge("Waiting for more", later, 6))
        return Picture("Stakeout", tuple(gauges), caption=caption)

    def _methods(self, turn: StreetTurn) -> Iterator[AnyOffer]:
        for name in dict.fromkeys(turn.scene_as(StakeoutScene).methods or METHODS):
            method, act = METHODS[name], partial(self._choose_method, turn, name)
            note = bargain(method.now, method.later) + (
                "; needs a warrant" if name in WIRES else ""
            )
            label = method.label.format(foe=turn.short(self.who))
            yield tactic(turn, name, label, act, method.minutes, note=note)

    def _choose_method(self, turn: StreetTurn, name: str) -> None:
        self.method, self.now, self.later = name, METHODS[name].now, METHODS[name].later
        self.step = "warrant" if name in WIRES else "spot"
        if self.step == "spot":
            self.spots = turn.row(f"spots for a {name}")
        turn.tell(f"starting a {name}")
        now, later, _ = SPOTS["close"]
        # Keeping well back buys nothing for somebody who is sure to go unnoticed close in.
        if self.step == "spot" and watchful(turn, self.now + now).odds == 1:
            self._settle_in(turn, now, later)

    def _settle_in(self, turn: StreetTurn, now: int, later: int) -> None:
        self.now, self.later = self.now + now, self.later + later
        turn.tell("close spots" if now < 0 else "far spots")
        self._take_cover(turn)

    def _take_cover(self, turn: StreetTurn) -> None:
        """A cover is a choice only for somebody who could be noticed, now or later."""
        self.step, target = "cover", watchful(turn, self.now)
        if target.odds == 1 and (self._later(turn) == 6 or not self._can_wait(turn)):
            self._set_up(turn, "", roll(turn, target))

    def _later(self, turn: StreetTurn) -> int:
        """The level for waiting on. The first roll will have used up any bonus."""
        return watchful(turn, self.later - (0 if self.seen else turn.chance.bonus)).level

    def _can_wait(self, turn: StreetTurn) -> bool:
        return bool(turn.scene_as(StakeoutScene).more) or allowed(turn, "moves-in")

    def _spots(self, turn: StreetTurn) -> Iterator[AnyOffer]:
        for (name, (now, later, minutes)), label in zip(SPOTS.items(), self.spots, strict=False):
            act = partial(self._settle_in, turn, now, later)
            yield tactic(turn, name, label, act, minutes, note=bargain(now, later))

    def _warrants(self, turn: StreetTurn) -> Iterator[AnyOffer]:
        def wire(lawful: bool) -> None:
            self.unlawful = not lawful
            turn.tell("warrants" if lawful else "doing without a warrant")
            justice.tip_scale(turn, -1 if lawful else 1, public=False)
            self._take_cover(turn)

        if (wait := justice.warrant_minutes(turn, WARRANT_MINUTES)) is not None:
            note = "what you hear stands up in court"
            yield tactic(turn, "warrant", "Get a warrant", partial(wire, True), wait, note=note)
        else:
            act = partial(self._choose_method, turn, "watch")
            yield tactic(
                turn, "watch", "Just watch instead", act, note="no judge will sign for you"
            )
        note, act = "the court may throw out what you hear", partial(wire, False)
        yield tactic(
            turn,
            "no-warrant",
            "Do without a warrant",
            act,
            note=note,
            risk=justice.ILLEGAL,
            trouble=True,
        )

    def _covers(self, turn: StreetTurn) -> Iterator[AnyOffer]:
        target, then = watchful(turn, self.now), partial(self._set_up, turn, "")
        plain = gamble(turn, "plain", "Go as you are", target, then)
        yield plain
        yield from combined(turn, plain, target, then, 0)
        dressed, note = partial(self._set_up, turn, "costume"), "+2 to Disguise if you are noticed"
        note += " while waiting for more" if target.odds == 1 else ""
        yield gamble(turn, "costume", self.costume[0], target, dressed, COSTUME_MINUTES, note)
        blend = reversed_aim(turn, "dress-sense", self.now - 1)
        if blend.odds > target.odds:
            label, act = "Be nobody worth a second look", partial(self._set_up, turn, "blend")
            yield gamble(turn, "blend", label, blend, act, risk="no second chance")
        if partner := best_partner(turn, SKILL):
            theirs, act = aim(turn, SKILL, self.now, partner), partial(self._set_up, turn, "blend")
            if theirs.odds > target.odds:
                label = f"Put {partner.name} out in front"
                yield gamble(turn, "partner", label, theirs, act, risk="no second chance")

    def _set_up(self, turn: StreetTurn, cover: str, success: bool) -> None:
        self.dressed, self.substituted = cover == "costume", cover == "blend"
        if self.dressed:
            turn.say(self.costume[1])
        turn.tell(f"how a {self.method} goes", success)
        if success:
            self._see(turn)
        else:
            self._noticed(turn)

    def _see(self, turn: StreetTurn) -> None:
        self.step, self.seen = "seen", True
        turn.chance.stir(-1)
        with unlawfully(turn, self.unlawful):
            if sees := turn.scene_as(StakeoutScene).sees:
                run(turn, sees)
            else:
                turn.tell("moments overheard" if self.method in WIRES else "moments seen")
        if self._can_wait(turn):
            self.onward, turn.next = turn.next, None
        else:
            leave_contest(turn, "sees")

    def _next_moves(self, turn: StreetTurn) -> Iterator[AnyOffer]:
        if allowed(turn, "moves-in"):
            act = partial(self._end, turn, "moves-in")
            yield tactic(turn, "move-in", f"Move in on {turn.short(self.who)}", act, note="sure")
        else:
            yield tactic(
                turn, "leave", "Settle for that", partial(self._end, turn, "moves-in", quietly=True)
            )
        target, then = watchful(turn, self.later), partial(self._waited, turn)
        plain = gamble(
            turn, "wait-on", "Wait for more", target, then, MORE_MINUTES, "", "being spotted"
        )
        yield plain
        yield from combined(turn, plain, target, then, MORE_MINUTES)

    def _waited(self, turn: StreetTurn, success: bool) -> None:
        turn.tell("waiting for more", success)
        if success:
            self._more(turn)
        else:
            self._noticed(turn)

    def _more(self, turn: StreetTurn) -> None:
        scene = turn.scene_as(StakeoutScene)
        if scene.more:
            miss(turn, [scene.moves_in], scene.more)
            self._end(turn, "more")
        else:
            turn.tell("what waiting brings")
            sway_next_roll(turn, 1)
            self._end(turn, "moves-in")

    def _noticed(self, turn: StreetTurn) -> None:
        self.step = "noticed"
        if self.substituted:
            self._made(turn)

    def _excuses(self, turn: StreetTurn) -> Iterator[AnyOffer]:
        risk, then = f"{turn.cost(EXPLAINING_MINUTES)} min and a knock", self._excused
        risk = risk if turn.has_clock else "a knock"
        label = "Stay in character" if self.dressed else "Be somebody else, quickly"
        target = aim(turn, "disguise", 1 if self.dressed else -1)
        yield gamble(turn, "disguise", label, target, partial(then, turn, "disguises"), risk=risk)
        target, label = aim(turn, "fast-talking", -1), "Walk over and explain yourself"
        yield gamble(turn, "talk", label, target, partial(then, turn, "excuses"), 5, risk=risk)
        if self.seen and allowed(turn, "moves-in"):
            target, act = aim(turn, "running"), partial(self._rushed, turn)
            yield gamble(
                turn, "rush", "Move in now, ready or not", target, act, note="forgoes more"
            )
        yield self._clear_off(turn)

    def _clear_off(self, turn: StreetTurn) -> AnyOffer:
        return tactic(
            turn, "clear-off", "Give it up", partial(self._made, turn), note="you are made"
        )

    def _excused(self, turn: StreetTurn, table: str, success: bool) -> None:
        self.substituted = True
        turn.tell(f"stakeout {table}", success)
        if not success:
            pass_time(turn, EXPLAINING_MINUTES)
            wind(turn)
            self._made(turn)
        elif self.seen:
            self._more(turn)
        else:
            self._see(turn)

    def _rushed(self, turn: StreetTurn, success: bool) -> None:
        if success:
            self._end(turn, "moves-in")
        else:
            self._made(turn)

    def _made(self, turn: StreetTurn) -> None:
        if self.unlawful:
            # Now there is a complainant.
            justice.tip_scale(turn, 1)
        self._end(turn, "made")

    def _end(self, turn: StreetTurn, outcome: str, quietly: bool = False) -> None:
        with unlawfully(turn, self.unlawful):
            if quietly:
                finish(turn, outcome)
            else:
                wrap_up(turn, self.who, outcome != "made", outcome)
        turn.next = turn.next or self.onward
