"""The one way that anything is written: whenever it stops, a file is all old or all new."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from zlib import crc32

from solo.problems import SoloError


class AlreadyThere(SoloError):
    pass


def write_bytes(path: Path, data: bytes, replace: bool) -> None:
    """Raises OSError with the file as it was. A link is followed, and stays a link."""
    if path.exists() and not path.is_file():
        # A device or a pipe holds nothing to lose, and must not be swapped for a file.
        path.write_bytes(data)
        return
    path = Path(os.path.realpath(path))
    if replace and path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "the file is read-only")
    make_folder(path.parent)
    draft = path.with_name(_draft_name(path, os.urandom(4).hex()))
    try:
        with draft.open("xb") as file:
            with suppress(OSError):
                shutil.copymode(path, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if replace:
            draft.replace(path)
        else:
            _place_new(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()
    sync_folder(path.parent)


def write_text(path: Path, text: str, replace: bool = False) -> None:
    try:
        write_bytes(path, text.encode(), replace)
    except FileExistsError:
        raise AlreadyThere(f"{path} is already there, and is untouched. Pick a new name.") from None
    except OSError as error:
        raise SoloError(f"{path} cannot be written: {error.strerror}.") from None


def write_beside(path: Path, text: str) -> Path:
    """Writes to this name if it is free, or else to the first free one with a number."""
    numbers, free = count(2), path
    while True:
        with suppress(AlreadyThere):
            write_text(free, text)
            return free
        free = path.with_stem(f"{path.stem}-{next(numbers)}")


def make_folder(folder: Path) -> None:
    missing = [each for each in (folder, *folder.parents) if not each.exists()]
    if missing:
        folder.mkdir(parents=True, exist_ok=True)
    for each in missing:
        sync_folder(each.parent)


def sync_folder(folder: Path) -> None:
    """Makes a change of name outlast a power cut. Windows and some network disks cannot."""
    with suppress(OSError), _opened(folder) as handle:
        os.fsync(handle)


def clear_drafts(path: Path) -> None:
    """Removes what a killed process left. Only for a caller that alone may write the file."""
    for draft in path.parent.glob(_draft_name(path, "*")):
        draft.unlink(missing_ok=True)


def _draft_name(path: Path, mark: str) -> str:
    # The file's own name may already be as long as the disk allows.
    return f".{crc32(os.fsencode(path.name)):08x}-{mark}.tmp"


def _place_new(draft: Path, path: Path) -> None:
    try:
        # Unlike a rename, a link never replaces a file that has just appeared.
        os.link(draft, path)
    except OSError:
        if path.exists():
            raise FileExistsError from None
        draft.rename(path)


@contextmanager
def _opened(folder: Path) -> Iterator[int]:
    handle = os.open(folder, os.O_RDONLY)
    try:
        yield handle
    finally:
        os.close(handle)
