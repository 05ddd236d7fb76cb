"""Where saves live, what they are called, and who has one open."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import file_digest
from itertools import count
from pathlib import Path

from solo.library.files import bundled, file_stem, files_in, own
from solo.library.writing import clear_drafts, sync_folder
from solo.problems import SoloError
from solo.text import slug

SUFFIX = ".json"
MAX_NAME = 50


class InUse(SoloError):
    pass


def own_paths() -> list[Path]:
    with suppress(OSError):
        return files_in(own("saves"), SUFFIX)
    return []


def rerun_paths() -> list[Path]:
    return files_in(bundled("saves"), SUFFIX)


def is_rerun(path: Path) -> bool:
    return path.resolve().parent == bundled("saves").resolve()


def free_paths(episode: str) -> Iterator[Path]:
    stem = slug(file_stem(episode)[: MAX_NAME - 10]) or "game"
    taken = {slug(path.stem) for path in (*own_paths(), *rerun_paths())}
    for number in count(1):
        if slug(name := f"{stem}-{number}") not in taken:
            yield own("saves") / f"{name}{SUFFIX}"


class Claim:
    """The right to write one save. The system takes it back from a process that dies."""

    def __init__(self, path: Path) -> None:
        # Slow to import, and a listing or a rerun takes no lock.
        from filelock import FileLock

        self.path = path
        self._lock = FileLock(_lock_of(path), timeout=0, thread_local=False)
        self._known: bytes | None = None

    def take(self, wait: float = 0) -> None:
        """Raises InUse, or OSError where nothing can be written."""
        if self._lock.is_locked:
            return
        try:
            self._lock.acquire(wait)
        except TimeoutError:
            raise InUse(
                f'"{self.path.stem}" is open in another window. Quit that game first.'
            ) from None
        clear_drafts(self.path)

    def release(self) -> None:
        self._lock.release()

    def remember(self) -> None:
        self._known = self._stamp()

    @property
    def overtaken(self) -> bool:
        """Whether the file holds something that this claim neither read nor wrote."""
        return self._stamp() not in (None, self._known)

    def _stamp(self) -> bytes | None:
        # By content, because sync tools change a file's time, and may keep it through a change.
        with suppress(OSError), self.path.open("rb") as file:
            return file_digest(file, "sha256").digest()
        return None


@contextmanager
def removing(path: Path) -> Iterator[None]:
    """Holds a save while it is renamed or deleted, and clears its lock away afterwards."""
    claim = Claim(path)
    try:
        claim.take()
        yield
        sync_folder(path.parent)
        with suppress(OSError):
            _lock_of(path).unlink()
    finally:
        claim.release()


def _lock_of(path: Path) -> Path:
    return path.with_name(f".{path.name}.lock")
