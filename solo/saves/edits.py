"""What changed between two JSON objects, as a list of small edits.

[path] removes a key, [path, value] sets a key or an item, and [path, start, stop, items]
replaces a run of a list.
"""

from collections.abc import Iterable, Iterator
from typing import Any

Edit = list[Any]
Steps = list[str | int]


def edits_between(old: dict[str, Any], new: dict[str, Any]) -> list[Edit]:
    return list(_of_object(old, new, []))


def apply(target: dict[str, Any], edits: Iterable[Edit]) -> None:
    """Changes `target` in place. Raises LookupError, TypeError or ValueError at a bad edit."""
    for (*steps, last), *change in edits:
        holder: Any = target
        for step in steps:
            holder = holder[step]
        if not change:
            del holder[last]
        elif len(change) == 1:
            holder[last] = change[0]
        else:
            start, stop, items = change
            holder[last][start:stop] = items


def _of_object(old: dict[str, Any], new: dict[str, Any], path: Steps) -> Iterator[Edit]:
    for key in old:
        if key not in new:
            yield [[*path, key]]
    for key, value in new.items():
        if key not in old:
            yield [[*path, key], value]
        elif old[key] != value:
            yield from _of_value(old[key], value, [*path, key])


def _of_value(old: Any, new: Any, path: Steps) -> Iterator[Edit]:
    if isinstance(old, list) and isinstance(new, list):
        yield from _of_list(old, new, path)
    elif isinstance(old, dict) and isinstance(new, dict) and _in_order(old, new):
        yield from _of_object(old, new, path)
    else:
        yield [path, new]


def _in_order(old: dict[str, Any], new: dict[str, Any]) -> bool:
    # The rules walk their dicts in order, and an edit can add a key only at the end.
    kept = [key for key in old if key in new]
    return kept == list(new)[: len(kept)]


def _of_list(old: list[Any], new: list[Any], path: Steps) -> Iterator[Edit]:
    if len(old) == len(new):
        yield from ([[*path, at], item] for at, item in enumerate(new) if item != old[at])
        return
    shared = min(len(old), len(new))
    start = next((at for at in range(shared) if old[at] != new[at]), shared)
    tail = next((n for n in range(shared - start) if old[~n] != new[~n]), shared - start)
    yield [path, start, len(old) - tail, new[start : len(new) - tail]]
