"""The hero shakes somebody off."""

from typing import Annotated

from solo.rulebooks.spy.pursuit import Pursuit, Road
from solo.script.parts import Ids, Outcome, against


class GetawayScene(Road, frozen=True, kw_only=True):
    foes: Annotated[Ids, against("pursuer")] = ()
    away: Outcome = ()
    overtaken: Outcome = ()


class Getaway(Pursuit):
    SCENE = GetawayScene
    WAY = 1
    WON = "away"
    LOST = "overtaken"
    QUIT = "Stop, and put your hands up"
