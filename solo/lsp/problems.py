"""What is wrong with the text in an editor, saved or not.

Run as a module, it makes the full check of the text on its input, and prints the problems as JSON.
"""

import re
import sys
from pathlib import Path

import msgspec

from solo.library.files import bundled, own, read_text
from solo.library.heroes import hero_from
from solo.library.kinds import kind_of
from solo.library.shows import show_from
from solo.problems import FileProblems, Problem, SoloError
from solo.rulebooks import REGISTRY
from solo.text import clean, slug
from solo.workbench.check import check_episode, check_file, errors_without_play

_FENCED = re.compile(r"^ *(```+|~~~+).*?(?:^ *\1|\Z)", re.MULTILINE | re.DOTALL)
_SCENE = re.compile(r"(?im)^ {0,3}#{2,6}[ \t*]*(?:scene|place|ending)[ *]*[:：]")
_RULES = re.compile(r"(?im)^rules *:(.*)")
_SECTION = re.compile(r"(?m)^ {0,3}#{2,6}")


def is_episode(path: Path, text: str) -> bool:
    """Stricter than `solo check`, which is only ever given files that are meant for it."""
    text = clean(text)
    if path.stem.lower() == "readme" or kind_of(path, text) != "an episode":
        return False
    # A page of notes may quote an episode.
    unquoted = _FENCED.sub("", text)
    ruled = any(slug(rules) in REGISTRY for rules in _RULES.findall(unquoted))
    return ruled or bool(_SCENE.search(unquoted)) or _is_in(path, "scenarios")


def is_just_begun(path: Path, text: str) -> bool:
    """Whether it has at most the one heading under its title, and so may become an episode."""
    return path.stem.lower() != "readme" and len(_SECTION.findall(text)) <= 1


def problems_in(path: Path, text: str, full: bool) -> list[Problem] | None:
    """None if they cannot be told until the file is saved. The `full` check plays games."""
    file = str(path)
    try:
        if is_episode(path, text):
            loaded = show_from(clean(text), file, slug(path.stem))
            if full:
                found = check_episode(loaded, file).problems
            else:
                found = [*loaded.warnings, *errors_without_play(loaded, file)]
        elif path.stem.lower() == "readme" or not text.strip():
            found = []
        elif path.parent.name == "heroes":
            hero_from(clean(text), file, slug(path.stem))
            found = []
        elif _is_in(path, "oracle"):
            if not path.is_file() or read_text(path).rstrip() != clean(text).rstrip():
                return None
            found = check_file(path).problems
        else:
            found = []
    except FileProblems as error:
        found = error.problems
    except SoloError as error:
        found = [Problem(file, 0, str(error))]
    return sorted({problem for problem in found if problem.file == file})


def _is_in(path: Path, folder: str) -> bool:
    return any(place(folder).resolve() in path.resolve().parents for place in (own, bundled))


if __name__ == "__main__":
    name, words = msgspec.json.decode(sys.stdin.buffer.read(), type=tuple[str, str])
    sys.stdout.buffer.write(msgspec.json.encode(problems_in(Path(name), words, full=True)))
