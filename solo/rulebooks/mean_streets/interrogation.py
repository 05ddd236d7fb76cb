"""The fields of this scene kind."""

from typing import ClassVar

from solo.engine.rulebook import Contest
from solo.script.fields import Field, Fields


class Interrogation(Contest):
    FIELDS: ClassVar[Fields] = {
        "suspect": Field("person", required=True),
        "lawyer": Field("minutes", 20),
        "talks": Field("outcome"),
        "holds-out": Field("outcome"),
    }
    FOE: ClassVar[str] = "suspect"
    MOMENT: ClassVar[str] = "interrogation"
