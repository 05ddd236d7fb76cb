"""What gunfights and fistfights share: the order of attacks, wounds, talk and surrender."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Annotated, ClassVar

from solo.engine.api import AnyOffer, Gauge, Picture, folded
from solo.rulebooks.spy.bidding import Bidding, Outlook
from solo.rulebooks.spy.rolls import Aim, aim, foe_aim, foe_roll, roll
from solo.rulebooks.spy.tables import (
    HEAVY,
    INCAPACITATED,
    MEDIUM,
    PLAIN_EASE,
    UNHURT,
    worsened,
    wound_penalty,
)
from solo.rulebooks.spy.tally import SpyTurn, set_wound, wound_text
from solo.script.parts import ContestScene, Ids, Outcome, against
from solo.text import percent

MOST_ROUNDS = 5
DODGING_BID, DODGE = 3, 2
TALK_EASE, MOST_RATTLED = 1, 2
# The wound at which a foe of each nerve has had enough.
QUITS_AT = {"cautious": MEDIUM, "steady": HEAVY, "reckless": INCAPACITATED}


class CombatScene(ContestScene, frozen=True, kw_only=True):
    foes: Annotated[Ids, against("foe")] = ()
    won: Outcome = ()
    fled: Outcome = ()
    withdrew: Outcome = ()
    lost: Outcome = ()


class Combat(Bidding):
    """`hurt` is the foe's wound."""

    MOMENT = "fight"
    FALLS_BACK: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "lost": ("withdrew",),
        "withdrew": ("lost",),
        "fled": ("withdrew", "lost"),
    }
    LONGEST = 10
    MINUTES = 1

    hurt: int = UNHURT

    def their_aim(self, turn: SpyTurn, bid: int | None) -> Aim:
        """The foe's attack on a hero who bid this, or who did not bid."""
        raise NotImplementedError

    def wound(self, turn: SpyTurn, hero: bool, result: int, first: bool) -> int:
        """What a hit of this quality does, when the hero or the foe lands it."""
        raise NotImplementedError

    def after(self, turn: SpyTurn, bid: int) -> None:
        """Whatever the hero's bid changes for the rounds to come."""

    def busy(self) -> bool:
        """Whether some other option has the place on the list that talk would take."""
        return False

    def outlook(self, turn: SpyTurn, bid: int, target: Aim) -> Outlook:
        theirs = self.their_aim(turn, bid)
        if bid < self.theirs:
            return Outlook(1, 0, self._answers(turn, False, target) * theirs.odds)
        return Outlook(self._answers(turn, True, theirs), 0, theirs.odds)

    def danger(self, harm: float) -> str:
        return f"their attack {percent(harm)}"

    def extras(self, turn: SpyTurn) -> Iterator[AnyOffer]:
        rattled = min(MOST_RATTLED, turn.rattled(self.foe))
        target = aim(turn, "charisma", TALK_EASE + rattled + wound_penalty(self.hurt))
        name, act = turn.short(self.foe), partial(self._talk, turn, target)
        label, note = f"Talk {name} down", f"if not, {name} attacks"
        talk = self.instead(turn, "talk", label, act, target, note)
        yield folded(talk) if self.busy() else talk
        act = partial(self.end, turn, "withdrew")
        yield folded(self.instead(turn, "give-up", "Break off, and get out", act))

    def play_round(self, turn: SpyTurn, bid: int, target: Aim) -> None:
        # Both rolls are fixed by the bids: a wound tells from the next round on.
        aims, led = {True: target, False: self.their_aim(turn, bid)}, bid < self.theirs
        hit = self.attack(turn, led, aims[led], first=True)
        if self.decided(turn):
            return
        if not hit or self._carries_on(turn, not led):
            self.attack(turn, not led, aims[not led], first=False)
        if not self.decided(turn):
            self.after(turn, bid)
            self.next_round(turn)

    def attack(self, turn: SpyTurn, hero: bool, target: Aim, first: bool) -> bool:
        result = (roll if hero else foe_roll)(turn, target)
        if hero:
            turn.tell(f"{self.arena(turn)} attacks", bool(result))
        elif result:
            turn.tell(f"{self.arena(turn)} hits")
        if result and hero:
            self.hurt_foe(turn, self.wound(turn, hero, result, first))
        elif result:
            set_wound(turn, worsened(turn.tally.wound, self.wound(turn, hero, result, first)))
        return bool(result)

    def hurt_foe(self, turn: SpyTurn, wound: int) -> None:
        self.hurt = worsened(self.hurt, wound)
        turn.emit("change", f"{turn.short(self.foe)}: {wound_text(self.hurt)}.")

    def decided(self, turn: SpyTurn) -> bool:
        if self.hurt >= self._limit(turn):
            self.end(turn, "won")
        elif turn.tally.wound == INCAPACITATED:
            turn.tally.wound = MEDIUM
            self.end(turn, "lost")
        else:
            return False
        return True

    def next_round(self, turn: SpyTurn) -> None:
        if self.round < MOST_ROUNDS:
            self.open_round(turn)
            return
        turn.tell("sirens")
        self.end(turn, "fled")

    def gauges(self, turn: SpyTurn) -> tuple[Gauge, ...]:
        limit = self._limit(turn)
        return (
            Gauge("Round", self.round, MOST_ROUNDS),
            Gauge("You", INCAPACITATED - turn.tally.wound, INCAPACITATED),
            Gauge(turn.short(self.foe), limit - self.hurt, limit),
        )

    def picture(self, turn: SpyTurn) -> Picture:
        return Picture(turn.title(turn.scene), self.gauges(turn), None, self.standing(turn))

    def _limit(self, turn: SpyTurn) -> int:
        return QUITS_AT[turn.stats(self.foe).nerve]

    def _answers(self, turn: SpyTurn, hero: bool, attack: Aim) -> float:
        """The chance that whoever goes second still has their turn after this attack."""
        old, limit = (turn.tally.wound, INCAPACITATED) if hero else (self.hurt, self._limit(turn))
        standing = sum(
            chance
            for result, chance in attack.hits.items()
            if worsened(old, self.wound(turn, not hero, result, first=True)) < limit
        )
        return 1 - attack.odds + standing * self._willpower(turn, hero).odds

    def _willpower(self, turn: SpyTurn, hero: bool) -> Aim:
        if not hero:
            return foe_aim(turn, self.foe, "willpower", PLAIN_EASE)
        # The wound that calls for this roll does not count against it, as for the foe.
        return aim(turn, "willpower", PLAIN_EASE + wound_penalty(turn.tally.wound), luck=False)

    def _carries_on(self, turn: SpyTurn, hero: bool) -> bool:
        """Whoever is hit before they act needs Willpower to act at all."""
        target = self._willpower(turn, hero)
        steady = roll(turn, target, spends_luck=False) if hero else foe_roll(turn, target)
        if not steady:
            who = "You lose your" if hero else f"{turn.short(self.foe)} loses this round's"
            turn.emit("change", f"{who} attack to the pain.")
        return bool(steady)

    def _talk(self, turn: SpyTurn, target: Aim) -> None:
        result = roll(turn, target)
        turn.tell("talking down", bool(result))
        if result:
            self.end(turn, "won")
            return
        self.attack(turn, False, self.their_aim(turn, None), first=True)
        if not self.decided(turn):
            self.next_round(turn)
