"""Times as an author writes them on the chart and in lists of words."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from solo.script.fields import BadValue, time_of_day


@lru_cache(maxsize=1024)
def minute_of(text: str) -> int | None:
    """The minute of the day that a time names, unless it is only words such as "Tuesday"."""
    with suppress(BadValue):
        return time_of_day(text)
    return None


def in_order(times: Iterable[str]) -> list[str]:
    """Earliest first, and then those that are only words.

    The day is cut at the longest gap between them, so that a night runs on past midnight.
    """
    minutes = {text: minute_of(text) for text in times}
    clock = sorted({minute for minute in minutes.values() if minute is not None})
    gaps = {now: (now - clock[index - 1]) % 1440 for index, now in enumerate(clock)}
    first = max(gaps, key=gaps.__getitem__, default=0)

    def rank(text: str) -> tuple[int, str]:
        minute = minutes[text]
        return 1440 if minute is None else (minute - first) % 1440, text

    return sorted(minutes, key=rank)
