"""A TinyDB storage that never leaves half a file, and never makes one by reading."""

import sys
from pathlib import Path
from typing import Any

from msgspec import DecodeError, json
from tinydb.middlewares import CachingMiddleware
from tinydb.storages import Storage

from solo.library.writing import write_bytes
from solo.saves import records
from solo.saves.records import MAX_FILE, BadSave

Database = dict[str, dict[str, Any]]


class Unflushed(CachingMiddleware):
    """Keeps changes in memory until it is flushed, so that they reach the disk together."""

    WRITE_CACHE_SIZE = sys.maxsize


class AtomicStorage(Storage):
    """With no path, it is a database that has not been given a file yet."""

    NOUN, MAKER, FORMAT = "save", records.MAKER, records.FORMAT

    def __init__(self, path: Path | None) -> None:
        self.path = path

    def read(self) -> Database | None:
        if not self.path:
            return None
        data, noun = _contents(self.path), self.NOUN
        damaged, foreign = f"The {noun} is damaged.", f"The file is not a Mean Streets {noun}."
        try:
            tables = json.decode(data, type=dict[str, dict[str, dict[str, Any]]])
        except (DecodeError, UnicodeError, RecursionError) as error:
            opening = json.encode({"about": {"1": {"maker": self.MAKER}}}).rstrip(b"}")
            ours = data.startswith(opening) or opening.startswith(data)
            broken = f"The {noun} is cut short." if "truncated" in str(error) else damaged
            raise BadSave(self.path, broken if ours else foreign) from None
        about = tables.get("about", {}).get("1", {})
        if about.get("maker") != self.MAKER:
            raise BadSave(self.path, foreign)
        if about.get("format") not in range(1, self.FORMAT + 1):
            newer = isinstance(about.get("format"), int) and about["format"] > self.FORMAT
            said = f"The {noun} is in a newer format. Update Mean Streets to open it."
            raise BadSave(self.path, said if newer else damaged)
        return tables

    def write(self, data: Database) -> None:
        assert self.path
        write_bytes(self.path, json.encode(data), replace=True)


def _contents(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_FILE:
            raise BadSave(path, f"The file is over the limit of {MAX_FILE // 1_000_000} MB.")
        data = path.read_bytes().removeprefix(b"\xef\xbb\xbf").strip()
    except OSError as error:
        raise BadSave(path, f"The file cannot be read: {error.strerror}.") from None
    if not data:
        raise BadSave(path, "The file is empty.")
    return data
