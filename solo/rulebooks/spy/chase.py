"""The hero runs somebody down."""

from typing import Annotated

from solo.rulebooks.spy.pursuit import Pursuit, Road
from solo.script.parts import Ids, Outcome, against


class ChaseScene(Road, frozen=True, kw_only=True):
    foes: Annotated[Ids, against("quarry")] = ()
    caught: Outcome = ()
    escaped: Outcome = ()


class Chase(Pursuit):
    SCENE = ChaseScene
    WAY = -1
    WON = "caught"
    LOST = "escaped"
    QUIT = "Let them go"
