"""Three rounds of talking a way past someone, or out of a fight."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, ClassVar, Self

from solo.engine.api import AnyOffer, Picture, conclude, giving_up, tactic
from solo.rulebooks.noir.scene import helper
from solo.rulebooks.noir.talk import BANDS, MINUTES, Talk
from solo.rulebooks.noir.tally import NoirTurn
from solo.script.fields import one_of
from solo.script.parts import ContestScene, Ids, Outcome, YesNo, against


def successes_needed(wild_card: bool, stake: str, hostile: bool) -> int | None:
    """What it takes to get the hero's way. With everything to lose, a Wild Card will fight."""
    if not wild_card:
        return BANDS[stake != "none"]
    if not hostile:
        return BANDS[1]
    return None if stake == "everything" else BANDS[2]


class PatterScene(ContestScene, frozen=True, kw_only=True):
    foes: Annotated[Ids, against("target")] = ()
    stake: Annotated[str, one_of("none", "personal", "everything")] = "personal"
    hostile: YesNo = False
    persuaded: Outcome = ()
    refused: Outcome = ()


class Patter(Talk, kw_only=True):
    SCENE = PatterScene
    MOMENT = "interrogation"
    LONGEST = 45
    KIND = "patter"
    LABELS: ClassVar[dict[str, str]] = {
        "intimidation": "Talk tough",
        "persuasion": "Talk sense",
        "taunt": "Talk {} in circles",
    }

    needed: int | None

    @classmethod
    def open(cls, turn: NoirTurn) -> Self:
        scene = turn.scene_as(PatterScene)
        wild = turn.stats(scene.foe).wild_card
        return cls(who=scene.foe, needed=successes_needed(wild, scene.stake, scene.hostile))

    def begin(self, turn: NoirTurn) -> None:
        turn.explain(
            "Patter",
            "Three rounds of talk, and each success or raise counts. Switching is -2 for each "
            "other approach used. If it comes to a fight, what you scored gives you the jump.",
        )
        if not self.needed:
            name = turn.short(self.who)
            turn.emit("change", f"{name} has too much to lose to back down, but can be rattled.")
        self.next_round(turn)

    def moves(self, turn: NoirTurn) -> Iterator[AnyOffer]:
        yield from self.lines(turn)
        if not self.helped and (name := helper(turn)):
            line = max((self.line(turn, skill) for skill in self.LABELS), key=lambda a: a.odds)
            yield self.together(
                turn, "team", f"Have {name} chime in, once", line, MINUTES["persuasion"]
            )
        yield giving_up(tactic(turn, "stop", "Save your breath", partial(self.end, turn)))

    def is_over(self, turn: NoirTurn) -> bool:
        return super().is_over(turn) or self._persuaded()

    def end(self, turn: NoirTurn) -> None:
        if turn.scene_as(PatterScene).hostile and not self._persuaded():
            turn.tally.cowed[self.who] = self.won
        conclude(turn, "persuaded" if self._persuaded() else "refused")

    def picture(self, turn: NoirTurn) -> Picture:
        return Picture("Patter", self.gauges(self.needed or BANDS[-1]), caption=self.doing)

    def _persuaded(self) -> bool:
        return self.needed is not None and self.won >= self.needed
