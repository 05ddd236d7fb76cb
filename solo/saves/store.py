"""One game's database. Changes gather in memory, and `write` puts them on disk together."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self

from msgspec import json, to_builtins
from tinydb import TinyDB
from tinydb.middlewares import CachingMiddleware
from tinydb.table import Document

from solo.problems import SoloError
from solo.saves.edits import apply
from solo.saves.packing import WINDOW, pack, read, unpack
from solo.saves.records import (
    FORMAT,
    MAKER,
    MAX_FILE,
    MAX_MOVES,
    MAX_UNPACKED,
    Card,
    Frame,
    Setup,
    distrusting,
)
from solo.saves.storage import AtomicStorage

# The state and the view after some frame, as JSON under those two keys.
Snapshot = dict[str, Any]


class _Unflushed(CachingMiddleware):
    WRITE_CACHE_SIZE = sys.maxsize


class Store:
    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._cache = _Unflushed(AtomicStorage)  # type: ignore[no-untyped-call]
        self._db = TinyDB(path, storage=self._cache)
        self._frames = self._db.table("frames")
        # Each frame is packed against those before it, so these follow the last frame.
        self._window, self._unpacked, self._packed = b"", 0, 0

    @classmethod
    def new(cls, setup: Setup) -> Self:
        store = cls(None)
        store._db.table("about").insert({"maker": MAKER, "format": FORMAT})
        store._db.table("card").truncate()
        store._db.table("setup").insert({"packed": pack(json.encode(setup))})
        return store

    def card(self) -> Card:
        with distrusting(self._path):
            return read(json.encode(self._db.table("card").get(doc_id=1)), Card)

    def setup(self) -> Setup:
        with distrusting(self._path):
            (document,) = self._db.table("setup")
            return read(unpack(document["packed"], MAX_UNPACKED), Setup)

    def wind(self, snapshot: Snapshot, last: int = MAX_MOVES) -> Iterator[Frame]:
        """The frames up to `last`, bringing `snapshot` along. `add` goes on from there."""
        self._window, self._unpacked, self._packed = b"", 0, 0
        with distrusting(self._path):
            if not 0 < len(self._frames) <= MAX_MOVES + 1:
                raise ValueError("no frames, or too many")
            for number in range(min(last + 1, len(self._frames))):
                document: Any = self._frames.get(doc_id=number)
                data = unpack(document["packed"], MAX_UNPACKED - self._unpacked, self._window)
                frame = read(data, Frame)
                apply(snapshot, frame.edits)
                self._passed(data, document["packed"])
                yield frame

    def add(self, frame: Frame) -> None:
        data = json.encode(frame)
        packed = pack(data, self._window)
        # Half the file is left for the setup. A game must never outgrow what can be opened.
        heavy = self._packed + len(packed) > MAX_FILE // 2
        if heavy or len(self._frames) > MAX_MOVES or self._unpacked + len(data) > MAX_UNPACKED:
            raise SoloError(
                f"This game has filled its save, which holds up to {MAX_MOVES:,} moves. "
                "Undo, or take over from an earlier move."
            )
        self._frames.insert(Document({"packed": packed}, doc_id=len(self._frames)))
        self._passed(data, packed)

    def cut_after(self, last: int) -> None:
        self._frames.remove(doc_ids=range(last + 1, len(self._frames)))

    def write(self, path: Path, card: Card) -> None:
        """Raises OSError with the file as it was, and may be tried again."""
        self._db.table("card").upsert(Document(to_builtins(card), doc_id=1))
        self._cache.storage.path = path
        self._cache.flush()  # type: ignore[no-untyped-call]

    def _passed(self, data: bytes, packed: str) -> None:
        self._window = (self._window + data)[-WINDOW:]
        self._unpacked += len(data)
        self._packed += len(packed)
