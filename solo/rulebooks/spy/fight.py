"""Hand to hand, with the martial arts."""

from typing import Self

from solo.rulebooks.spy.combat import DODGE, DODGING_BID, Combat, CombatScene
from solo.rulebooks.spy.rolls import Aim, aim, foe_aim
from solo.rulebooks.spy.tables import WOUND_CHART, fist_damage, wound_penalty
from solo.rulebooks.spy.tally import SpyTurn

# Everyone in a fistfight has their guard up, and a boxer more so.
GUARD = 1


def hits_harder(art: str, first: bool) -> bool:
    return art == ("karate" if first else "judo")


class Fight(Combat):
    SCENE = CombatScene

    @classmethod
    def open(cls, turn: SpyTurn) -> Self:
        return cls(turn.scene.foes[0])

    def begin(self, turn: SpyTurn) -> None:
        turn.explain(
            "Fights",
            "One blow each, at your bid plus Speed, less 1 for their guard. Whoever is hit first "
            "needs Willpower to hit back. Karate hits harder going first, and judo going second.",
        )
        self.open_round(turn)

    def arena(self, turn: SpyTurn) -> str:
        return "fist"

    def standing(self, turn: SpyTurn) -> str:
        art = turn.stats(self.foe).martial_art
        return super().standing(turn) + (f" That stance is {art}." if art != "brawling" else "")

    def target(self, turn: SpyTurn, bid: int, edge: int) -> Aim:
        guard = GUARD + (turn.stats(self.foe).martial_art == "boxing")
        return aim(turn, "hand-to-hand", bid + edge + turn.sheet.speed - guard)

    def their_aim(self, turn: SpyTurn, bid: int | None) -> Aim:
        guard = GUARD + (turn.sheet.art == "boxing")
        guard += DODGE if bid is not None and bid <= DODGING_BID else 0
        ease = self.theirs + turn.stats(self.foe).speed - guard - wound_penalty(self.hurt)
        return foe_aim(turn, self.foe, "hand-to-hand", ease)

    def terms(self, turn: SpyTurn, bid: int, harm: float) -> tuple[str, str]:
        art = turn.sheet.art
        return f"{art} hits harder" if hits_harder(art, bid < self.theirs) else "", self.danger(
            harm
        )

    def wound(self, turn: SpyTurn, hero: bool, result: int, first: bool) -> int:
        foe, sheet = turn.stats(self.foe), turn.sheet
        strength = sheet.levels["strength"] if hero else foe.strength
        art = sheet.art if hero else foe.martial_art
        return WOUND_CHART[fist_damage(strength)][result - 1] + hits_harder(art, first)
