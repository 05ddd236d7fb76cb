"""The hero runs somebody down."""

from typing import ClassVar

from solo.rulebooks.scenes import OUTCOME
from solo.rulebooks.spy.pursuit import ROAD, Pursuit
from solo.script.fields import Field, Fields


class Chase(Pursuit):
    FIELDS: ClassVar[Fields] = {
        "quarry": Field("person", required=True),
        **ROAD,
        "caught": OUTCOME,
        "escaped": OUTCOME,
    }
    FOE: ClassVar[str] = "quarry"
    WAY: ClassVar[int] = -1
    WON: ClassVar[str] = "caught"
    LOST: ClassVar[str] = "escaped"
    QUIT: ClassVar[str] = "Let them go"
