"""A hero or a scene in progress, as data that any front end can draw."""

from msgspec import Struct


class Gauge(Struct, frozen=True):
    """A meter. With no `most` it is a bare reading, told by `note`. A `goal` is one
    that the hero is working to fill.
    """

    label: str
    value: int = 0
    most: int = 0
    note: str = ""
    goal: bool = False

    def __str__(self) -> str:
        reading = f"{self.value} of {self.most}" if self.most else ""
        return f"{self.label}: {', '.join(filter(None, (reading, self.note)))}"


class Track(Struct, frozen=True):
    """One party `gap` steps behind another, on a road of `length` steps."""

    behind: str
    ahead: str
    gap: int
    length: int
    note: str = ""

    def __str__(self) -> str:
        return f"{self.behind} to {self.ahead}: {self.note or f'gap {self.gap}'}"


class Picture(Struct, frozen=True):
    """`caption` says what the other side is doing."""

    title: str
    gauges: tuple[Gauge, ...] = ()
    track: Track | None = None
    caption: str = ""


class SheetPart(Struct, frozen=True):
    title: str
    rows: tuple[tuple[str, str], ...]
