"""Who is said to have been where, and when. It sets things side by side, and judges nothing."""

from collections.abc import Iterator

from msgspec import Struct

from solo.engine.situation import AnySituation
from solo.script.parts import Sighting
from solo.script.times import in_order, minute_of


class Placing(Struct, frozen=True, omit_defaults=True):
    """It covers `times`. `by` is who says so, and it is `broken` once the player has shown that."""

    who: str
    where: str
    times: tuple[str, ...]
    entry: str
    by: str = ""
    broken: bool = False


class Chart(Struct, frozen=True):
    times: list[str] = []
    placings: list[Placing] = []


def chart_of(now: AnySituation) -> Chart:
    lines = list(_lines(now))
    spelling: dict[object, str] = {}
    for text in (text for _, line in lines for text in line.when):
        spelling.setdefault(_moment(text), text)
    times, placings = in_order(spelling.values()), []
    for name, line in lines:
        by = next(iter(now.episode.entries[name].people_named()), "")
        ends = [times.index(spelling[_moment(text)]) for text in line.when]
        placings.append(
            Placing(
                now.name(line.who or by),
                line.where,
                tuple(times[min(ends) : max(ends) + 1]),
                now.episode.listed_as(name),
                now.name(by),
                name in now.state.case.broken,
            )
        )
    return Chart(times, placings)


def _lines(now: AnySituation) -> Iterator[tuple[str, Sighting]]:
    return ((name, line) for name in now.notebook for line in now.episode.entries[name].chart)


def _moment(text: str) -> object:
    return text.casefold() if (minute := minute_of(text)) is None else minute
