"""Where things live, and the one place where a user's file becomes text."""

import os
from pathlib import Path

from platformdirs import user_data_path

from solo.problems import FileProblems, Problem
from solo.text import clean, slug

MAX_BYTES = 5_000_000
# In bytes, leaving room for a number, a suffix and the name of a lock.
MAX_STEM = 220

PACKAGE = Path(__file__).resolve().parent.parent


def bundled(folder: str) -> Path:
    """A shipped data folder: inside the package when installed, beside it in a checkout."""
    installed = PACKAGE / "data"
    return (installed if installed.is_dir() else PACKAGE.parent) / folder


def own(folder: str) -> Path:
    """One of the user's folders, which may not exist yet."""
    home = os.environ.get("SOLO_HOME")
    return (Path(home) if home else user_data_path("mean-streets", appauthor=False)) / folder


def files_in(folder: Path, *suffixes: str) -> list[Path]:
    found = (path for path in folder.glob("[!.~]*") if path.suffix.lower() in suffixes)
    return sorted(path for path in found if path.is_file() and not _is_readme(path))


def _is_readme(path: Path) -> bool:
    return path.stem.lower() == "readme" and path.suffix.lower() != ".json"


def file_stem(name: str) -> str:
    """A name that any disk takes and `files_in` lists, or nothing if it has no letter or digit."""
    # Slow to import, and most commands name no file.
    from pathvalidate import sanitize_filename

    if not slug(name)[:1].isalnum():
        return ""
    stem = sanitize_filename(slug(name), max_len=MAX_STEM, fs_encoding="utf-8")
    return f"{stem}_" if stem == "readme" else stem


def read_text(path: Path) -> str:
    def refusal(message: str, fix: str = "", line: int = 0) -> FileProblems:
        return FileProblems([Problem(str(path), line, message, fix)])

    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise refusal(f"The file is over the limit of {MAX_BYTES // 1_000_000} MB.")
        # UTF-16 without a BOM is valid UTF-8 but for its NULs, so they count as bad bytes.
        return clean(data.replace(b"\0", b"\xff").decode("utf-8-sig"))
    except OSError as error:
        raise refusal(f"The file cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError as error:
        fix = 'Use "Save As" in your editor, and choose plain text with the encoding UTF-8.'
        line = data.count(b"\n", 0, error.start) + 1
        raise refusal("The file is not UTF-8 text.", fix, line) from None


def is_file(name: str) -> bool:
    # Path.is_file raises on a name too long for the disk, and users can type anything.
    return os.path.isfile(name)  # noqa: PTH113
