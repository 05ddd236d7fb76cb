"""The hero shakes somebody off."""

from typing import ClassVar

from solo.rulebooks.scenes import OUTCOME
from solo.rulebooks.spy.pursuit import ROAD, Pursuit
from solo.script.fields import Field, Fields


class Getaway(Pursuit):
    FIELDS: ClassVar[Fields] = {
        "pursuer": Field("person", required=True),
        **ROAD,
        "away": OUTCOME,
        "overtaken": OUTCOME,
    }
    FOE: ClassVar[str] = "pursuer"
    WAY: ClassVar[int] = 1
    WON: ClassVar[str] = "away"
    LOST: ClassVar[str] = "overtaken"
    QUIT: ClassVar[str] = "Stop, and put your hands up"
