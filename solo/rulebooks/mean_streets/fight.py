"""Hand to hand: Fighting against Toughness."""

from collections.abc import Iterable
from typing import Self

from solo.engine.api import AnyOffer
from solo.rulebooks.mean_streets import tactics
from solo.rulebooks.mean_streets.combat import Combat
from solo.rulebooks.mean_streets.sheet import weapon_name
from solo.rulebooks.mean_streets.tally import StreetTurn, carried


class Fight(Combat):
    KIND = "fight"
    SKILL = "fighting"
    DEFENSE = "toughness"

    @classmethod
    def open(cls, turn: StreetTurn) -> Self:
        fight = super().open(turn)
        fight.weapon = weapon_name(carried(turn))
        for foe in fight.foes:
            foe.weapon = weapon_name(turn.stats(foe.who).weapon)
        return fight

    def offers(self, turn: StreetTurn) -> Iterable[AnyOffer]:
        if self.bolting:
            return tactics.after_bolting(turn, self)
        replies = [tactics.attack(turn, self), *tactics.duck(turn, self)]
        replies += [*tactics.trick(turn, self), *tactics.talk(turn, self)]
        return tactics.menu(turn, self, replies)

    def plans(self, turn: StreetTurn) -> list[str]:
        return [plan for plan in super().plans(turn) if plan != "reaching" or not self.lead.weapon]

    def show_plan(self, turn: StreetTurn) -> None:
        if self.plan == "reaching" and not self.loose:
            self.loose = weapon_name(turn.flavor("loose weapons"))
        super().show_plan(turn)

    def unchecked(self, turn: StreetTurn) -> None:
        if self.plan == "reaching" and self.loose:
            self.lead.weapon, self.loose = self.loose, ""
            turn.emit("change", f"{turn.short(self.lead.who)} has the {self.lead.weapon}.")
