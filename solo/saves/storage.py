"""A TinyDB storage that never leaves half a file, and never makes one by reading."""

from pathlib import Path
from typing import Any

from msgspec import DecodeError, json
from tinydb.storages import Storage

from solo.library.writing import write_bytes
from solo.saves.records import DAMAGED, FORMAT, MAKER, MAX_FILE, BadSave

Database = dict[str, dict[str, Any]]

FOREIGN = "The file is not a Mean Streets save."

_OPENING = json.encode({"about": {"1": {"maker": MAKER}}}).rstrip(b"}")


class AtomicStorage(Storage):
    """With no path, it is a database that has not been given a file yet."""

    def __init__(self, path: Path | None) -> None:
        self.path = path

    def read(self) -> Database | None:
        if not self.path:
            return None
        data = _contents(self.path)
        try:
            tables = json.decode(data, type=dict[str, dict[str, dict[str, Any]]])
        except (DecodeError, UnicodeError, RecursionError) as error:
            ours = data.startswith(_OPENING) or _OPENING.startswith(data)
            broken = "The save is cut short." if "truncated" in str(error) else DAMAGED
            raise BadSave(self.path, broken if ours else FOREIGN) from None
        about = tables.get("about", {}).get("1", {})
        if about.get("maker") != MAKER:
            raise BadSave(self.path, FOREIGN)
        if about.get("format") not in range(1, FORMAT + 1):
            newer = isinstance(about.get("format"), int) and about["format"] > FORMAT
            said = "The save is in a newer format. Update Mean Streets to open it."
            raise BadSave(self.path, said if newer else DAMAGED)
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
