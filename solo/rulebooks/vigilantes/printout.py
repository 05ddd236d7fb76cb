"""A printed sheet shows totals. This works back from them to what a hero file gives."""

import re
from collections.abc import Mapping
from contextlib import suppress

from solo.rulebooks.sheets import as_typed
from solo.rulebooks.vigilantes.origins import CHARISMATIC, ORIGINS
from solo.rulebooks.vigilantes.powers import CHARACTERISTICS
from solo.rulebooks.vigilantes.sheet import Sheet, fighter_of, read_power
from solo.script.fields import BadValue
from solo.text import slug

_WORKED_OUT = ("Hit Points", "Power Potential", "Movement", "Hand to Hand", "Own Charisma")
_ORIGINS = {slug(origin): origin for origin in ORIGINS}


def file_line(part: str, label: str, value: str, sheet: Mapping[str, str]) -> str:
    name = label.lower()
    if name in CHARACTERISTICS and value.isdecimal() and "power-potential" in sheet:
        return f"{name}: {_rated(name, int(value), sheet)}"
    if part == "chance-to-hit-you" or label in _WORKED_OUT:
        return ""
    if part in ("powers", "inventions"):
        return f"{part}: {name}"
    if slug(label) in _ORIGINS:
        # Version 0.1.0 printed none, and a guess would change the hero.
        return f"origin: {name}" + ("" if "hit-die" in sheet else "\nhit die:")
    if label == "Training":
        return "\n".join(f"training: {trait}" for trait in _training(value))
    return f"experience: {_experience(value)}" if label == "Level" else as_typed(label, value)


def _rated(trait: str, total: int, printed: Mapping[str, str]) -> int | str:
    """The score less all that was added to it."""
    origin = next((_ORIGINS[key] for key in printed if key in _ORIGINS), "mutant")
    if (trait, origin) == ("charisma", CHARISMATIC):
        return printed.get("own-charisma", "")
    powers = []
    for key in printed:
        with suppress(BadValue):
            powers.append(read_power(key.replace("-", " ")))
    added = Sheet(
        "",
        origin,
        (0,) * len(CHARACTERISTICS),
        1,
        tuple(powers),
        printed.get("quirk", ""),
        printed.get("identity") == "public",
        _experience(printed.get("level", "")),
        tuple(t for t in _training(printed.get("training", "")) if t in CHARACTERISTICS),
    )
    return total - fighter_of(added).score(trait)


def _experience(level: str) -> int:
    found = re.search(r"(\d{1,9}) experience", level)
    return int(found[1]) if found else 0


def _training(printed: str) -> list[str]:
    found = re.findall(r"(\w+) \+(\d\d?)", printed)
    return [trait.lower() for trait, steps in found for _ in range(int(steps))]
