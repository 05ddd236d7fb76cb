"""Dice whose whole state is a seed and a count, so that a save can hold it."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")


class Roller:
    """One named stream of dice. Streams that share a seed never disturb each other.

    `positions` counts each stream's rolls and is updated in place. Faces in `loaded` come up
    first, which is how a test scripts a worked example.
    """

    __slots__ = ("_loaded", "_positions", "_seed", "_stream")

    def __init__(
        self,
        seed: int,
        stream: str = "",
        positions: dict[str, int] | None = None,
        loaded: list[int] | None = None,
    ) -> None:
        self._seed = seed
        self._stream = stream
        self._positions = {} if positions is None else positions
        self._loaded = loaded

    def die(self, sides: int) -> int:
        if self._loaded:
            return min(sides, self._loaded.pop(0))
        position = self._positions.get(self._stream, 0)
        self._positions[self._stream] = position + 1
        digest = blake2b(f"{self._seed}/{self._stream}/{position}".encode(), digest_size=8)
        return int.from_bytes(digest.digest()) % sides + 1

    def dice(self, count: int, sides: int) -> list[int]:
        return [self.die(sides) for _ in range(count)]

    def aced(self, sides: int) -> list[int]:
        """The faces of one die that is thrown again whenever it shows its highest."""
        faces = [self.die(sides)]
        while faces[-1] == sides:
            faces.append(self.die(sides))
        return faces

    def pick(self, items: Sequence[T]) -> T:
        return items[self.die(len(items)) - 1]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        left = list(items)
        return [left.pop(self.die(len(left)) - 1) for _ in items]
