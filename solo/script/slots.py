"""The braces that prose may hold, and the slips that leave one unfilled."""

import re
from collections.abc import Iterator

from solo.script.names import Names
from solo.text import nearest, slip_for, slug

SLOT = re.compile(r"\{(\w{1,30}) ?(?::([^{}]{1,80}))?\}")

# What a random event can be about.
SUBJECTS = ("person", "place", "liar", "cleared", "entry", "question", "thread")
ALONE = ("hero", "partner", "time", "accused", "culprit", *SUBJECTS)
WITH_A_NAME = ("table", "same", "name", "count")
_BRACES = re.compile(r"\{ *(\w{1,30})\b *(:?)([^{}]{0,300})\}")
_AS_TYPED = '"{}" is shown as typed.'


def note_slots(words: str, names: Names) -> None:
    """Records the names in braces. Play fills them in, and takes only a whole name."""
    for word, written in SLOT.findall(words):
        cue, name = word.lower(), slug(written)
        if cue == "name":
            group = next((each for each in ("person", "scene") if name in names.known[each]), "")
        else:
            group = {"table": "table", "same": "table", "count": "flag"}.get(cue, "")
        if group:
            names.note(group, name, written, "slot", cue)


def slot_doubts(words: str, names: Names) -> Iterator[tuple[str, str]]:
    """A warning and its fix for each pair of braces that was probably meant to be filled."""
    for found in _BRACES.finditer(words):
        word, name = found[1].lower(), found[3].strip()
        whole = SLOT.fullmatch(found[0])
        if word == "if":
            fix = 'Write it as "{if has The key: this | that}".'
        elif word == "name" and whole and name:
            if any(slug(name) in names.known[group] for group in ("person", "scene")):
                continue
            meant = names.known["person"].get(names.find("person", name) or "")
            known = [*names.known["person"].values(), *names.known["scene"].values()]
            meant = meant or nearest(name, known) or slip_for(name, known)
            fix = (
                f'Did you mean "{{name: {meant}}}"?'
                if meant
                else "No person or place has that name."
            )
        elif whole and word in (WITH_A_NAME if name else ALONE):
            continue
        elif name and (meant := nearest(word, WITH_A_NAME)):
            fix = f'Did you mean "{{{meant}: {name}}}"?'
        elif meant := nearest(word, ALONE):
            fix = f'Did you mean "{{{meant}}}"?'
        else:
            continue
        yield _AS_TYPED.format(found[0][:60]), fix
