"""The fields of this scene kind."""

from typing import ClassVar

from solo.engine.rulebook import Contest
from solo.script.fields import Field, Fields


class Chase(Contest):
    FIELDS: ClassVar[Fields] = {
        "quarry": Field("person", required=True),
        "by": Field("text", "foot"),
        "terrain": Field("text"),
        "stretches": Field("number", 5, low=1, high=12),
        "hazards": Field("table"),
        "caught": Field("outcome"),
        "plate": Field("outcome"),
        "escaped": Field("outcome"),
    }
    FOE: ClassVar[str] = "quarry"
    MOMENT: ClassVar[str] = "chase"
