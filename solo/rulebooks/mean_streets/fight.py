"""The fields of this scene kind."""

from typing import ClassVar

from solo.engine.rulebook import Contest
from solo.script.fields import Field, Fields


class Fight(Contest):
    FIELDS: ClassVar[Fields] = {
        "foes": Field("people", required=True),
        "surprise": Field("text"),
        "won": Field("outcome"),
        "fled": Field("outcome"),
        "withdrew": Field("outcome"),
        "lost": Field("outcome"),
    }
    FOE: ClassVar[str] = "foes"
    MOMENT: ClassVar[str] = "fight"
