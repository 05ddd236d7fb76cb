"""The fields of this scene kind."""

from typing import ClassVar

from solo.engine.rulebook import Contest
from solo.script.fields import Field, Fields


class Getaway(Contest):
    FIELDS: ClassVar[Fields] = {
        "pursuer": Field("person", required=True),
        "by": Field("text", "foot"),
        "terrain": Field("text"),
        "stretches": Field("number", 5, low=1, high=12),
        "hazards": Field("table"),
        "escaped": Field("outcome"),
        "caught": Field("outcome"),
    }
    FOE: ClassVar[str] = "pursuer"
    MOMENT: ClassVar[str] = "chase"
