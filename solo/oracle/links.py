"""How a row calls for more rolls: on another table, or again on its own."""

import re
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

from solo.oracle.table import Row, Tables
from solo.text import slug

_LINK = re.compile(
    r"\{\{(?:table|text)[:>](?P<macro>[^{}]{1,300})\}\}"
    r"|\{\s*+table\s*+:(?P<name>[^{}]{0,300})\}"
    r"|@(?P<kind>UUID|RollTable|Compendium)\[(?P<id>[^\[\]]{1,300})\](?:\{(?P<title>[^{}]*+)\})?"
    r"|\[\[(?P<page>[^\[\]|]{1,300})(?:\|(?P<alias>[^\[\]]*+))?\]\]"
    r"|(?<!!)\[(?P<label>[^\[\]]{1,300})\]\((?P<target>[^()]{1,300})\)",
    re.IGNORECASE,
)
_NOT_A_TABLE = re.compile(r"https?:|mailto:|(datasworn:)?(move|asset|npc)\b[:.]|.*/moves/", re.I)
_HERE = r"(?: (?:more|again|on (?:this|the same) table))*"
_AGAIN = re.compile(
    rf"[\W_]{{0,4}}(?:re-?roll|roll(?= ))(?P<before>{_HERE})"
    r"(?: (?P<times>twice|thrice|x ?[2-5]|[2-5] ?x|(?:two|three|four|five|[2-5])(?: more)? times))?"
    rf"{_HERE}[*_\]]*(?:$|[.,;:!]| (?=[-–—(&]|and |ignor|combin|re-?roll))(?P<rest>.*)",
    re.IGNORECASE,
)
_TIMES = {"tw": 2, "th": 3, "fo": 4, "fi": 5}


class Link(NamedTuple):
    label: str
    # The ids it may mean, likeliest first. None at all for a link to something else.
    ids: tuple[str, ...]
    # `{table: name}` must find its table. Other links fall back to their label.
    required: bool = False

    def target(self, tables: Tables) -> str | None:
        return next((key for key in self.ids if key in tables), None)


class Again(NamedTuple):
    times: int
    rest: str


@lru_cache(maxsize=8192)
def pieces(text: str) -> tuple[str | Link, ...]:
    """The text, cut into its plain stretches and its links."""
    found: list[str | Link] = []
    end = 0
    for match in _LINK.finditer(text):
        found += [text[end : match.start()], _link(match)]
        end = match.end()
    return tuple(piece for piece in (*found, text[end:]) if piece != "")


def links(row: Row) -> list[Link]:
    cells = row.cells or (row.text,)
    return [piece for cell in cells for piece in pieces(cell) if isinstance(piece, Link)]


@lru_cache(maxsize=8192)
def again(text: str) -> Again | None:
    """What a row such as "Roll twice" or "Roll again" asks for."""
    match = _AGAIN.match("".join(p if isinstance(p, str) else p.label for p in pieces(text)))
    if not match:
        return None
    times, rest = (match["times"] or "").lower(), match["rest"].strip(" *_-–—().·")
    if times:
        return Again(_TIMES.get(times[:2]) or int(re.sub(r"\D", "", times)), rest)
    # With more words after it, "Roll again" is as likely a line of dialogue as an instruction.
    plain = not rest and (match["before"] or text.lower().startswith("re"))
    return Again(1, "") if plain else None


def _link(match: re.Match[str]) -> Link:
    if (name := match["name"]) is not None:
        return Link(name.strip(), (slug(name),), required=True)
    target = unquote(match["macro"] or match["id"] or match["page"] or match["target"]).strip()
    path = [part for part in re.split(r"[/#:]", target.replace(".md", "")) if part] or [target]
    label = match["title"] or match["alias"] or match["label"] or path[-1]
    foundry_other = (match["kind"] or "").lower() == "uuid" and "RollTable" not in target
    if foundry_other or _NOT_A_TABLE.match(target):
        return Link(label, ())
    return Link(label, (slug(" ".join(path[-2:])), slug(path[-1]), slug(label)))
