"""Shooting against Coolness, and the line that you say afterwards."""

from collections.abc import Iterable, Iterator
from functools import partial

from solo.engine.api import AnyOffer, shortlist, sway_next_roll, tactic
from solo.rulebooks.mean_streets import tactics
from solo.rulebooks.mean_streets.combat import Combat, Foe
from solo.rulebooks.mean_streets.rolls import aim
from solo.rulebooks.mean_streets.scenes import allowed, gamble
from solo.rulebooks.mean_streets.tally import StreetTurn, current, full, rating

THINKING_MINUTES = 10


class Shootout(Combat):
    KIND = "shootout"
    SKILL = "shooting"
    DEFENSE = "coolness"

    # A cool action that is there for the taking: its label, and how it goes well and badly.
    gesture: tuple[str, ...] = ()
    rattled: bool = False
    # How it ended, while the hero has yet to say one of `lines`.
    ended: str = ""
    lines: tuple[str, ...] = ()

    def begin(self, turn: StreetTurn) -> None:
        self.gesture = turn.row("cool actions")
        super().begin(turn)

    def plans(self, turn: StreetTurn) -> list[str]:
        # A reload is the moment for a cool action, which is no use to somebody who has ducked.
        return [plan for plan in super().plans(turn) if plan != "reloading" or not self.ducked]

    def takes_choices(self) -> bool:
        return super().takes_choices() and not self.ended

    def attackers(self, turn: StreetTurn) -> list[Foe]:
        return [foe for foe in self.standing if not turn.stats(foe.who).coward]

    def offers(self, turn: StreetTurn) -> Iterable[AnyOffer]:
        if self.ended:
            return shortlist(self._last_words(turn))
        if self.bolting:
            return tactics.after_bolting(turn, self)
        replies = [*self._cool_action(turn), *tactics.trick(turn, self), *tactics.talk(turn, self)]
        if current(turn, "coward"):
            return shortlist([*replies, *self._ways_out(turn)])
        return tactics.menu(turn, self, [tactics.attack(turn, self), *replies])

    def suffer(self, turn: StreetTurn, points: int) -> bool:
        self.rattled = True
        return super().suffer(turn, points)

    def end(self, turn: StreetTurn, how: str) -> None:
        if not self.rattled or self.ended:
            super().end(turn, how)
            return
        # Coolness comes back at a point a minute, and then it has to be shown.
        turn.spend(turn.tally.lost.pop("coolness", 0))
        self.ended, self.doing = how, "Everybody is waiting to hear what you have to say."
        if full(turn, "coolness") == 1:
            super().end(turn, how)
            return
        self.lines = turn.flavor("deadpan lines"), turn.flavor("show-stopping lines")
        turn.tell("after the shooting")
        turn.explain(
            "The cool line",
            "You were seen ducking. Say something cool, or stay a point of Coolness down for the "
            "rest of the episode.",
        )

    def _ways_out(self, turn: StreetTurn) -> Iterator[AnyOffer]:
        """For a coward, who never shoots back."""
        if allowed(turn, "withdrew"):
            label, then = "Walk away and call for backup", partial(self._walked_away, turn)
            note = "fail, and you run instead"
            yield gamble(turn, "walk", label, aim(turn, "coolness"), then, tactics.MINUTES, note)
        yield tactics.surrender(turn, self)

    def _cool_action(self, turn: StreetTurn) -> Iterator[AnyOffer]:
        """Nobody who has just dived for cover can bring one off."""
        if self.gesture and not self.ducked:
            label, tell = self.gesture[0], partial(self._acted_cool, turn)
            yield from tactics.reply(turn, self, "cool", label, "coolness", tell)

    def _acted_cool(self, turn: StreetTurn, success: bool) -> None:
        turn.say(self.gesture[1 if success else 2])
        self.gesture = turn.row("cool actions", foe=turn.short(self.lead.who))

    def _walked_away(self, turn: StreetTurn, success: bool) -> None:
        turn.tell("walking away", success)
        self.end(turn, "withdrew" if success else "getaway")

    def _last_words(self, turn: StreetTurn) -> Iterator[AnyOffer]:
        (deadpan, flashy), risk = self.lines, "1 Coolness for good"
        then = partial(self._said, turn, False)
        yield gamble(turn, "deadpan", deadpan, aim(turn, "coolness", 1), then, risk=risk)
        trait = max(("fast-talking", "dress-sense"), key=partial(rating, turn))
        then, note = partial(self._said, turn, True), "also eases your next roll"
        yield gamble(turn, "flourish", flashy, aim(turn, trait, -1), then, note=note, risk=risk)
        if self.ended not in ("chase", "getaway") and turn.has_clock:
            label, act = "Take your time, and get it right", partial(self._thought_of_it, turn)
            yield tactic(turn, "think", label, act, THINKING_MINUTES, note="sure")

    def _said(self, turn: StreetTurn, flourish: bool, success: bool) -> None:
        turn.tell("how the line goes down", success)
        if not success:
            turn.tally.shaken += 1
            turn.emit("change", f"Your Coolness is {full(turn, 'coolness')} from now on.")
        elif flourish:
            sway_next_roll(turn, 1)
        self.end(turn, self.ended)

    def _thought_of_it(self, turn: StreetTurn) -> None:
        turn.tell("late lines", line=turn.flavor("deadpan lines"))
        self.end(turn, self.ended)
