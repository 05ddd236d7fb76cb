"""The rule systems. Each has a folder here, and one line in the registry below."""

from functools import cache
from importlib import import_module
from typing import Any

from solo.engine.api import Rulebook
from solo.script.fields import choice

# The first is the default. Each folder's `book` module holds a RULEBOOK, loaded on first use.
REGISTRY = (
    "mean-streets",
    "noir",
    "spy",
    "stray-bullet",
    "vigilantes",
)  # fmt: skip


def folder_of(rules: str) -> str:
    return rules.replace("-", "_")


@cache
def rulebook(name: str = "") -> Rulebook[Any, Any]:
    """Raises BadValue for a name that is not in the registry."""
    rules = choice(name, REGISTRY) if name else REGISTRY[0]
    book: Rulebook[Any, Any] = import_module(f"{__name__}.{folder_of(rules)}.book").RULEBOOK
    return book
