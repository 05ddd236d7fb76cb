"""The short episodes that `solo new` writes."""

from pathlib import Path

from solo.library.files import read_text
from solo.problems import SoloError


def write_starter(path: Path, name: str) -> Path:
    text = read_text(Path(__file__).with_name(f"{name}.md"))
    try:
        if not path.parent.exists():
            path.parent.mkdir(parents=True)
        with path.open("x", encoding="utf-8", newline="\n") as file:
            file.write(text)
    except FileExistsError:
        raise SoloError(f"{path} is already there, and is untouched. Pick a new name.") from None
    except OSError as error:
        raise SoloError(f"{path} cannot be written: {error.strerror}.") from None
    return path
