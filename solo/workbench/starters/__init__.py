"""The short episodes that `solo new` writes."""

from pathlib import Path

from solo.library.files import read_text
from solo.library.writing import write_text


def write_starter(path: Path, name: str) -> Path:
    write_text(path, read_text(Path(__file__).with_name(f"{name}.md")))
    return path
