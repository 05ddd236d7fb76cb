"""Surveillance: a method, a spot and a cover, and then a cut to the moment that matters."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import ClassVar, Literal, Self

from solo.engine import tips
from solo.engine.offers import Offer
from solo.engine.passages import finish, hear_of, pass_time, run, sway_next_roll
from solo.engine.picture import Gauge, Picture
from solo.engine.rulebook import Contest
from solo.rulebooks.mean_streets import justice
from solo.rulebooks.mean_streets.rolls import aim, reversed_aim, roll
from solo.rulebooks.mean_streets.scenes import allowed, combined, conclude, gamble
from solo.rulebooks.mean_streets.surveillance import METHODS, SKILL, SPOTS, WIRES, bargain, watchful
from solo.rulebooks.mean_streets.tally import StreetTurn, best_partner
from solo.rulebooks.scenes import OUTCOME, action, either, shortlist, written
from solo.script.fields import Field, Fields

WARRANT_MINUTES = 30
COSTUME_MINUTES = 10
MORE_MINUTES = 15
EXPLAINING_MINUTES = 10


class Stakeout(Contest):
    FIELDS: ClassVar[Fields] = {
        "target": Field("person", required=True),
        "methods": Field("choices", tuple(METHODS), choices=tuple(METHODS)),
        "sees": OUTCOME,
        "more": OUTCOME,
        "moves-in": OUTCOME,
        "made": OUTCOME,
    }
    FOE: ClassVar[str] = "target"
    MOMENT: ClassVar[str] = "stakeout"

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
    onward: tuple[str, int] | None = None

    @classmethod
    def open(cls, turn: StreetTurn) -> Self:
        return cls(turn.scene["target"], costume=turn.row("stakeout covers"))

    def begin(self, turn: StreetTurn) -> None:
        hear_of(turn, (self.who,))
        turn.explain(
            "Stakeouts",
            "Set it up, and one Stakeout roll says whether you go unnoticed. Waiting for more "
            "takes another roll.",
        )
        method, *others = dict.fromkeys(turn.scene["methods"] or METHODS)
        if not others:
            turn.spend(METHODS[method].minutes)
            self._choose_method(turn, method)

    def offers(self, turn: StreetTurn) -> Iterable[Offer]:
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
        gauges = [Gauge("Going unnoticed", now, 6)] * (not self.seen)
        gauges += [Gauge("Waiting for more", later, 6)] * bool(self.method)
        return Picture("Stakeout", tuple(gauges), caption=caption)

    def _methods(self, turn: StreetTurn) -> Iterator[Offer]:
        for name in dict.fromkeys(turn.scene["methods"] or METHODS):
            method, act = METHODS[name], partial(self._choose_method, turn, name)
            note = bargain(method.now, method.later) + "; needs a warrant" * (name in WIRES)
            label = method.label.format(foe=turn.short(self.who))
            yield action(turn, name, label, act, method.minutes, note=note)

    def _choose_method(self, turn: StreetTurn, name: str) -> None:
        self.method, self.now, self.later = name, METHODS[name].now, METHODS[name].later
        self.step = "warrant" if name in WIRES else "spot"
        if self.step == "spot":
            self.spots = turn.row(f"spots for a {name}")
        self._tell(turn, f"starting a {name}")
        now, later, _ = SPOTS["close"]
        # Keeping well back buys nothing for somebody who is sure to go unnoticed close in.
        if self.step == "spot" and watchful(turn, self.now + now).odds == 1:
            self._settle_in(turn, now, later)

    def _settle_in(self, turn: StreetTurn, now: int, later: int) -> None:
        self.now, self.later = self.now + now, self.later + later
        self._tell(turn, "close spots" if now < 0 else "far spots")
        self._take_cover(turn)

    def _take_cover(self, turn: StreetTurn) -> None:
        """A cover is a choice only for somebody who could be noticed, now or later."""
        self.step, target = "cover", watchful(turn, self.now)
        if target.odds == 1 and (self._later(turn) == 6 or not self._can_wait(turn)):
            self._set_up(turn, "", roll(turn, target))

    def _later(self, turn: StreetTurn) -> int:
        """The level for waiting on. The first roll will have used up any bonus."""
        return watchful(turn, self.later - turn.state.bonus * (not self.seen)).level

    def _can_wait(self, turn: StreetTurn) -> bool:
        return written(turn, "more") or allowed(turn, "moves-in")

    def _spots(self, turn: StreetTurn) -> Iterator[Offer]:
        for (name, (now, later, minutes)), label in zip(SPOTS.items(), self.spots, strict=False):
            act = partial(self._settle_in, turn, now, later)
            yield action(turn, name, label, act, minutes, note=bargain(now, later))

    def _warrants(self, turn: StreetTurn) -> Iterator[Offer]:
        def wire(lawful: bool) -> None:
            self.unlawful = not lawful
            turn.say(turn.flavor("warrants" if lawful else "doing without a warrant"))
            justice.tip_scale(turn, -1 if lawful else 1, public=False)
            self._take_cover(turn)

        if (wait := justice.warrant_minutes(turn, WARRANT_MINUTES)) is not None:
            note = "what you hear stands up in court"
            yield action(turn, "warrant", "Get a warrant", partial(wire, True), wait, note=note)
        else:
            act = partial(self._choose_method, turn, "watch")
            yield action(
                turn, "watch", "Just watch instead", act, note="no judge will sign for you"
            )
        note, act = "the court may throw out what you hear", partial(wire, False)
        yield action(
            turn, "no-warrant", "Do without a warrant", act, note=note, risk=justice.ILLEGAL
        )

    def _covers(self, turn: StreetTurn) -> Iterator[Offer]:
        target, then = watchful(turn, self.now), partial(self._set_up, turn, "")
        plain = gamble(turn, "plain", "Go as you are", target, then)
        yield plain
        yield from combined(turn, plain, target, then, 0)
        dressed, note = partial(self._set_up, turn, "costume"), "+2 to Disguise if you are noticed"
        note += " while waiting for more" * (target.odds == 1)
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
        either(turn, f"how a {self.method} goes", success, foe=turn.short(self.who))
        if success:
            self._see(turn)
        else:
            self._noticed(turn)

    def _see(self, turn: StreetTurn) -> None:
        self.step, self.seen = "seen", True
        turn.stir(-1)
        with self._taint(turn):
            if written(turn, "sees"):
                run(turn, turn.scene["sees"])
            else:
                self._tell(turn, "moments overheard" if self.method in WIRES else "moments seen")
        if self._can_wait(turn):
            self.onward, turn.next = turn.next, None
        else:
            turn.contest = None
            turn.emit("change", "sees", turn.scene.name, "outcome", secret=True)

    def _next_moves(self, turn: StreetTurn) -> Iterator[Offer]:
        if allowed(turn, "moves-in"):
            act = partial(self._end, turn, "moves-in")
            yield action(turn, "move-in", f"Move in on {turn.short(self.who)}", act, note="sure")
        else:
            yield action(
                turn, "leave", "Settle for that", partial(self._end, turn, "moves-in", quietly=True)
            )
        target, then = watchful(turn, self.later), partial(self._waited, turn)
        plain = gamble(
            turn, "wait-on", "Wait for more", target, then, MORE_MINUTES, "", "being spotted"
        )
        yield plain
        yield from combined(turn, plain, target, then, MORE_MINUTES)

    def _waited(self, turn: StreetTurn, success: bool) -> None:
        either(turn, "waiting for more", success, foe=turn.short(self.who))
        if success:
            self._more(turn)
        else:
            self._noticed(turn)

    def _more(self, turn: StreetTurn) -> None:
        if written(turn, "more"):
            tips.miss(turn, [turn.scene["moves-in"] or ()], turn.scene["more"])
            self._end(turn, "more")
        else:
            self._tell(turn, "what waiting brings")
            sway_next_roll(turn, 1)
            self._end(turn, "moves-in")

    def _noticed(self, turn: StreetTurn) -> None:
        self.step = "noticed"
        if self.substituted:
            self._made(turn)

    def _excuses(self, turn: StreetTurn) -> Iterator[Offer]:
        risk, then = f"{turn.cost(EXPLAINING_MINUTES)} min and a knock", self._excused
        risk = risk if turn.episode.deadline else "a knock"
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

    def _clear_off(self, turn: StreetTurn) -> Offer:
        return action(
            turn, "clear-off", "Give it up", partial(self._made, turn), note="you are made"
        )

    def _excused(self, turn: StreetTurn, table: str, success: bool) -> None:
        self.substituted = True
        either(turn, f"stakeout {table}", success, foe=turn.short(self.who))
        if not success:
            pass_time(turn, EXPLAINING_MINUTES)
            turn.rulebook.setback(turn)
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
        with self._taint(turn):
            if quietly:
                finish(turn, outcome)
            else:
                conclude(turn, self.who, outcome != "made", outcome)
        turn.next = turn.next or self.onward

    @contextmanager
    def _taint(self, turn: StreetTurn) -> Iterator[None]:
        before = turn.state.trespassing
        turn.state.trespassing = before or self.unlawful
        yield
        turn.state.trespassing = before

    def _tell(self, turn: StreetTurn, table: str) -> None:
        turn.say(turn.flavor(table, foe=turn.short(self.who)))
