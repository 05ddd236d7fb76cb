"""An option's label, such as "Look under the counter", as a sentence of the story."""

from functools import cache
from importlib.resources import files

from solo.engine.ids import Move
from solo.engine.view import View
from solo.text import sentence


def deed(label: str) -> str:
    verb = label.partition(" ")[0].rstrip(",:").lower()
    if verb in _verbs() and not label.endswith("?"):
        return sentence(f"You {label[0].lower()}{label[1:]}")
    # Any other label is the hero's words, or the name of one thing among several.
    said = label.strip('"“”')
    return f"“{sentence(said)}”" if said != label or label[-1:] in ".?!" else sentence(label)


def shown(move: Move, view: View) -> str:
    who = next((p.name for p in view.people if p.id == move.option.partition(":")[2]), "")
    entry = next((entry for entry in view.notebook if entry.id in move.picks[:1]), None)
    return f"You put it to {who}: “{sentence(entry.name)}”" if who and entry else ""


@cache
def _verbs() -> frozenset[str]:
    return frozenset(files(__package__).joinpath("verbs.txt").read_text(encoding="utf-8").split())
