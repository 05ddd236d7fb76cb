"""Follows a planner down every way that the dice and the clock can fall."""

from collections.abc import Hashable, Iterable
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from solo.workbench.graph import Fact
from solo.workbench.search.planner import Planner
from solo.workbench.search.positions import Position, covering
from solo.workbench.search.probe import Terms


class Swept(NamedTuple):
    """`lost` is a position from which the planner does not win. With none, it always has by the
    time `latest`, and with all of `held`."""

    lost: Position | None
    latest: int = 0
    held: frozenset[Fact] = frozenset()


def sweep(planner: Planner, starts: Iterable[Position], terms: Terms) -> Swept:
    board, order, latest = planner.board, count(), 0
    # Those with the least done go first, so that ways which part can meet again and be merged.
    queue: list[tuple[int, int, int, Hashable, list[Position]]] = []
    waiting: dict[Hashable, list[list[Position]]] = {}

    def add(position: Position) -> None:
        # Merging the parts of a position that has just been split would undo the split.
        key = board.key(position) if position.move and terms.drifts else next(order)
        for held in waiting.get(key, ()):
            if both := covering(held[0], position) or covering(position, held[0]):
                held[0] = both
                return
        waiting.setdefault(key, []).append(held := [position])
        visits = len(board.episode.places.keys() & position.state.story.seen)
        heappush(queue, (visits, len(position.facts), next(order), key, held))

    common = None
    for position in starts:
        add(position)
    while queue:
        *_, key, held = heappop(queue)
        if others := [each for each in waiting.pop(key) if each is not held]:
            waiting[key] = others
        if (position := held[0]).won:
            latest = max(latest, position.state.clock.now)
            common = position.facts if common is None else common & position.facts
            continue
        if position.over or not (outcomes := planner.step(position, terms)):
            return Swept(position)
        for outcome in outcomes:
            add(outcome)
    return Swept(None, latest, common or frozenset())
