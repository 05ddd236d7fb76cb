"""The fields of this scene kind."""

from typing import ClassVar

from solo.engine.rulebook import Contest
from solo.script.fields import Field, Fields


class Stakeout(Contest):
    FIELDS: ClassVar[Fields] = {
        "target": Field("person", required=True),
        "methods": Field("choices", choices=("watch", "tail", "tap", "bug")),
        "sees": Field("outcome"),
        "more": Field("outcome"),
        "moves-in": Field("outcome"),
        "made": Field("outcome"),
    }
    FOE: ClassVar[str] = "target"
    MOMENT: ClassVar[str] = "stakeout"
