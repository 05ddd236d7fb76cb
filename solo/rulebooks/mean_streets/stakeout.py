"""Surveillance: taking in enough, a moment at a time, before they grow suspicious."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated, Self

from solo.engine.api import (
    AnyOffer,
    Contest,
    Course,
    Exit,
    Gauge,
    Picture,
    finish,
    folded,
    giving_up,
    hear_of,
    leave_contest,
    miss,
    pass_time,
    run,
    sway_next_roll,
    tactic,
    unlawfully,
)
from solo.rulebooks.mean_streets import justice
from solo.rulebooks.mean_streets.rolls import aim
from solo.rulebooks.mean_streets.scenes import allowed, combined, gamble, wrap_up
from solo.rulebooks.mean_streets.surveillance import (
    METHODS,
    REPLIES,
    TELLS,
    WIRES,
    bargain,
    reply_aim,
)
from solo.rulebooks.mean_streets.tally import StreetTurn, wind
from solo.rulebooks.mean_streets.tells import in_view, next_tell
from solo.rulebooks.mean_streets.vehicles import own_ride
from solo.script.fields import some_of
from solo.script.parts import ContestScene, Ids, Outcome, against

WARRANT_MINUTES = 30
MOMENT_MINUTES = 4
EXPLAINING_MINUTES = 10
QUITTING_MINUTES = 30
# How much must be taken in for `sees`, and as much again for `more`.
ENOUGH = 2
NOTICED = 3


class StakeoutScene(ContestScene, frozen=True, kw_only=True):
    foes: Annotated[Ids, against("target")] = ()
    methods: Annotated[Ids, some_of(*METHODS)] = tuple(METHODS)
    sees: Outcome = ()
    more: Outcome = ()
    moves_in: Outcome = ()
    made: Outcome = ()


def _allowed_methods(turn: StreetTurn) -> list[str]:
    scene = turn.scene_as(StakeoutScene)
    return ["tail"] if scene.on_wheels else [*dict.fromkeys(scene.methods or METHODS)]


def _can_wait(turn: StreetTurn) -> bool:
    return bool(turn.scene_as(StakeoutScene).more) or allowed(turn, "moves-in")


class Stakeout(Contest[StreetTurn]):
    SCENE = StakeoutScene
    MOMENT = "stakeout"
    LONGEST = 60
    ON_WHEELS = "A tail, in your own vehicle"

    who: str
    # "method", "warrant" or "noticed". Any other step, as in an older save, is keeping watch.
    step: str = "method"
    method: str = ""
    intent: str = ""
    taken_in: int = 0
    suspicion: int = 0
    unlawful: bool = False
    seen: bool = False
    substituted: bool = False
    # Where `sees` leads, unless the outcome that follows it leads somewhere else.
    onward: Exit | None = None

    @classmethod
    def open(cls, turn: StreetTurn) -> Self:
        return cls(turn.scene.foes[0])

    @classmethod
    def approaches(cls, turn: StreetTurn) -> list[list[Course]]:
        scene, minutes = turn.scene_as(StakeoutScene), cls.LONGEST
        if {*_allowed_methods(turn)} <= {*WIRES}:
            minutes += justice.warrant_minutes(turn, WARRANT_MINUTES) or 0
        courses = [Course("made", minutes)]
        if not _can_wait(turn):
            return [[Course("sees", minutes), *courses]]
        onward = ["more" if scene.more else "moves-in", "made"]
        onward += ["moves-in"] if scene.more and allowed(turn, "moves-in") else []
        return [[*(Course(outcome, minutes, ("sees",)) for outcome in onward), *courses]]

    def begin(self, turn: StreetTurn) -> None:
        hear_of(turn, self.who)
        turn.explain(
            "Stakeouts",
            f"You need {ENOUGH} good looks before their suspicion reaches {NOTICED}. Read what "
            "they are about to do. The reply that suits it gets you both looks at once, and the "
            "wrong one gets you none, however good its odds.",
        )
        method, *others = _allowed_methods(turn)
        if not others:
            turn.spend(METHODS[method].minutes)
            self._choose_method(turn, method)

    def offers(self, turn: StreetTurn) -> Iterable[AnyOffer]:
        steps = {"method": self._methods, "warrant": self._warrants, "noticed": self._excuses}
        return in_view(steps.get(self.step, self._replies)(turn))

    def picture(self, turn: StreetTurn) -> Picture:
        if self.step in ("method", "warrant"):
            return Picture("Stakeout", caption=f"{turn.short(self.who)} suspects nothing so far.")
        caption = f"{TELLS[self.intent].warning}." if self.intent else "All is quiet so far."
        if self.step == "noticed":
            caption = f"{turn.short(self.who)} knows that somebody is there, but not yet who."
        gauges = (
            Gauge("The rest" if self.seen else "Taken in", self.taken_in, ENOUGH, goal=True),
            Gauge("Suspicion", self.suspicion, NOTICED),
        )
        return Picture("Stakeout", gauges, caption=caption)

    @property
    def way(self) -> str:
        """The word that the flavor tables use for this method."""
        return "by ear" if self.method in WIRES else "by eye"

    def _methods(self, turn: StreetTurn) -> Iterator[AnyOffer]:
        for name in _allowed_methods(turn):
            method, act = METHODS[name], partial(self._choose_method, turn, name)
            note = bargain(method) + ("; needs a warrant" if name in WIRES else "")
            label = method.label.format(foe=turn.short(self.who))
            yield tactic(turn, name, label, act, method.minutes, note=note)

    def _choose_method(self, turn: StreetTurn, name: str) -> None:
        self.method, self.step = name, "warrant"
        if turn.scene_as(StakeoutScene).on_wheels:
            turn.tell("starting a tail on wheels", vehicle=own_ride(turn))
        else:
            turn.tell(f"starting a {name}")
        if name not in WIRES:
            self._next_moment(turn)

    def _next_moment(self, turn: StreetTurn) -> None:
        self.step, self.intent = "watching", next_tell(turn, TELLS, self.intent)
        turn.tell(f"stakeout tells {self.way} {self.intent}")

    def _warrants(self, turn: StreetTurn) -> Iterator[AnyOffer]:
        def wire(lawful: bool) -> None:
            self.unlawful = not lawful
            turn.tell("warrants" if lawful else "doing without a warrant")
            justice.tip_scale(turn, -1 if lawful else 1, public=False)
            self._next_moment(turn)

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

    def _replies(self, turn: StreetTurn) -> Iterator[AnyOffer]:
        method = METHODS[self.method]
        for name, labels in REPLIES.items():
            target = reply_aim(turn, name, method.later if self.seen else method.now)
            label = labels[1 if self.method in WIRES else 0]
            then = partial(self._replied, turn, name)
            plain = gamble(turn, name, label, target, then, MOMENT_MINUTES)
            yield plain
            if target.who == turn.sheet.name and not target.reversed:
                yield from combined(turn, plain, target, then, MOMENT_MINUTES)
        if not self.seen:
            yield folded(self._clear_off(turn))
        elif allowed(turn, "moves-in"):
            act, label = partial(self._end, turn, "moves-in"), f"Move in on {turn.short(self.who)}"
            yield tactic(turn, "move-in", label, act, note="sure; forgoes the rest")
        else:
            act = partial(self._end, turn, "moves-in", quietly=True)
            yield tactic(turn, "leave", "Settle for that", act, note="forgoes the rest")

    def _replied(self, turn: StreetTurn, name: str, success: bool) -> None:
        turn.tell(f"stakeout replies {self.way} {name}", success)
        tell = TELLS.get(self.intent)
        wrong = tell is not None and tell.wrong == name
        if tell and wrong:
            result = "you take in nothing" if success else "suspicion rises by 2"
            turn.emit("change", f"That was the worst reply to {tell.name}: {result}.")
        if not success:
            self.suspicion = min(NOTICED, self.suspicion + (2 if wrong else 1))
        elif tell and tell.right == name:
            turn.emit("change", f"You were ready for {tell.name}, and miss nothing.")
            self.taken_in = ENOUGH
        elif not wrong:
            self.taken_in += 1
        if self.taken_in >= ENOUGH:
            self._take_it_in(turn)
        elif self.suspicion == NOTICED:
            self._noticed(turn)
        else:
            self._next_moment(turn)

    def _take_it_in(self, turn: StreetTurn) -> None:
        if self.seen:
            self._more(turn)
        else:
            self._see(turn)

    def _see(self, turn: StreetTurn) -> None:
        self.seen, self.taken_in = True, 0
        turn.chance.stir(-1)
        with unlawfully(turn, self.unlawful):
            if sees := turn.scene_as(StakeoutScene).sees:
                run(turn, sees)
            else:
                turn.tell("moments overheard" if self.method in WIRES else "moments seen")
        if _can_wait(turn):
            self.onward, turn.next = turn.next, None
            if turn.still_in(self):
                self._next_moment(turn)
        else:
            leave_contest(turn, "sees")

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
        turn.tell(f"noticed on a {self.method}")
        if self.substituted:
            self._made(turn)

    def _excuses(self, turn: StreetTurn) -> Iterator[AnyOffer]:
        risk, then = f"{turn.cost(EXPLAINING_MINUTES)} min and a knock", self._excused
        risk = risk if turn.has_clock else "a knock"
        target, label = aim(turn, "disguise", -1), "Be somebody else, quickly"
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
        act, note = partial(self._made, turn), "you are made"
        return giving_up(tactic(turn, "clear-off", "Give it up", act, QUITTING_MINUTES, note=note))

    def _excused(self, turn: StreetTurn, table: str, success: bool) -> None:
        self.substituted = True
        turn.tell(f"stakeout {table}", success)
        if not success:
            pass_time(turn, EXPLAINING_MINUTES)
            wind(turn)
            self._made(turn)
        else:
            self.suspicion = NOTICED - 1
            self._take_it_in(turn)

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
