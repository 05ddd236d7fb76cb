"""One game's database. Changes gather in memory, and `write` puts them on disk together."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, Self
from zlib import crc32

from msgspec import json, to_builtins
from msgspec.structs import replace
from tinydb import TinyDB
from tinydb.table import Document

from solo.problems import SoloError
from solo.saves.edits import apply
from solo.saves.packing import WINDOW, pack, read, unpack
from solo.saves.records import (
    FORMAT,
    MAKER,
    MAX_FILE,
    MAX_MOVES,
    MAX_STUMBLES,
    MAX_UNPACKED,
    BadSave,
    Card,
    Frame,
    Setup,
    Stumble,
    distrusting,
)
from solo.saves.storage import AtomicStorage, Unflushed
from solo.saves.upgrade import Snapshot


class _Tail(NamedTuple):
    """The end of the tape: the text that the next frame is packed against, and sizes so far."""

    window: bytes = b""
    unpacked: int = 0
    packed: int = 0

    def after(self, data: bytes, packed: str) -> "_Tail":
        window = (self.window + data)[-WINDOW:]
        return _Tail(window, self.unpacked + len(data), self.packed + len(packed))


def checksum(tables: dict[str, Any]) -> int:
    """Lets a listing find damage without unpacking anything."""
    documents = (*tables["setup"].values(), *tables["frames"].values())
    return crc32("".join(sorted(document["packed"] for document in documents)).encode())


class Store:
    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._cache: Any = Unflushed(AtomicStorage)  # type: ignore[no-untyped-call]
        self._db = TinyDB(path, storage=self._cache)
        self._frames = self._db.table("frames")
        self._tail = self._wound = _Tail()

    @classmethod
    def new(cls, setup: Setup) -> Self:
        store = cls(None)
        store._db.table("about").insert({"maker": MAKER, "format": FORMAT})
        store._db.table("card").truncate()
        store.keep_setup(setup)
        return store

    @classmethod
    def holding(cls, path: Path, frames: list[str]) -> Self:
        """A game's frames alone, as `packed_frames` gave them. `path` is where they were kept."""
        store = cls(None)
        store._path = path
        store._frames.insert_multiple(Document({"packed": f}, n) for n, f in enumerate(frames))
        return store

    def packed_frames(self) -> list[str]:
        return [frame["packed"] for frame in sorted(self._frames, key=lambda each: each.doc_id)]

    def keep_setup(self, setup: Setup) -> None:
        data = json.encode(setup)
        packed = pack(data)
        if len(data) > MAX_UNPACKED or len(packed) > MAX_FILE // 3:
            raise SoloError("The episode and its tables are too large to go in a save.")
        self._db.table("setup").truncate()
        self._db.table("setup").insert({"packed": packed})

    def card(self) -> Card:
        with distrusting(self._path):
            card = read(json.encode(self._db.table("card").get(doc_id=1)), Card)
            if card.checksum != checksum(self._cache.read()):
                raise ValueError("the checksum is wrong")
            return card

    def setup(self) -> Setup:
        with distrusting(self._path):
            (document,) = self._db.table("setup")
            return read(unpack(document["packed"], MAX_UNPACKED), Setup)

    def stumbles(self) -> list[Stumble]:
        """Those that no frame tells of. No game depends on them, so damage only loses them."""
        with suppress(BadSave), distrusting(self._path):
            for document in self._db.table("stumbles"):
                found = read(unpack(document["packed"], MAX_FILE), list[Stumble])
                return found[-MAX_STUMBLES:]
        return []

    def keep_stumbles(self, stumbles: list[Stumble]) -> None:
        self._db.table("stumbles").truncate()
        self._db.table("stumbles").insert({"packed": pack(json.encode(stumbles))})

    def wind(self, snapshot: Snapshot, last: int = MAX_MOVES) -> Iterator[Frame]:
        """The frames up to `last`, bringing `snapshot` along."""
        tail = _Tail()
        with distrusting(self._path):
            if not 0 < len(self._frames) <= MAX_MOVES + 1:
                raise ValueError("no frames, or too many")
            for number in range(min(last + 1, len(self._frames))):
                document: Any = self._frames.get(doc_id=number)
                data = unpack(document["packed"], MAX_UNPACKED - tail.unpacked, tail.window)
                frame = read(data, Frame)
                apply(snapshot, frame.edits)
                tail = self._wound = tail.after(data, document["packed"])
                yield frame

    def add(self, frame: Frame) -> None:
        data = json.encode(frame)
        packed = pack(data, self._tail.window)
        tail = self._tail.after(data, packed)
        # A game must never outgrow what can be opened.
        heavy = tail.packed > MAX_FILE // 2 or tail.unpacked > MAX_UNPACKED
        if heavy or len(self._frames) > MAX_MOVES:
            raise SoloError(
                f"This game has filled its save, which holds up to {MAX_MOVES:,} moves. "
                "Undo, or take over from an earlier move."
            )
        self._frames.insert(Document({"packed": packed}, doc_id=len(self._frames)))
        self._tail = tail

    def cut_after(self, last: int) -> None:
        """Drops what follows the frame just wound to, so that `add` goes on from there."""
        self._frames.remove(doc_ids=range(last + 1, len(self._frames)))
        self._tail = self._wound

    def write(self, path: Path, card: Card) -> None:
        """Raises OSError with the file as it was, and may be tried again."""
        card = replace(card, checksum=checksum(self._cache.read()))
        self._db.table("about").update({"format": FORMAT})
        self._db.table("card").upsert(Document(to_builtins(card), doc_id=1))
        self._cache.storage.path = path
        self._cache.flush()
