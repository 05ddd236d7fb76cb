"""How a row calls for more rolls: on another table, or again on its own."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

from solo.markup.hidden import unlinked
from solo.oracle.table import Row, Tables
from solo.text import slug

_LINK = re.compile(
    r"\{\{(?:table|text)[:>](?P<macro>[^{}]{1,300})\}\}"
    r"|\{\s*+table\s*+:(?P<name>[^{}]{0,300})\}"
    r"|@(?P<kind>UUID|RollTable|Compendium|Embed|Item|Actor|JournalEntry|Scene|Macro)"
    r"\[(?P<id>[^\[\]]{1,300})\](?:\{(?P<title>[^{}]*+)\})?"
    r"|\[\[(?P<page>[^\[\]|]{1,300})(?:\|[^\[\]]*+)?\]\]"
    r"|(?<!!)\[(?P<label>[^\[\]]{1,300})\]\((?P<target>[^()]{1,300})\)",
    re.IGNORECASE,
)
_NOT_A_TABLE = re.compile(
    r"https?:|mailto:|(datasworn:)?(move|asset|npc|delve_site\w*|\w+_collection)\b[:.]|.*/moves/"
    r"|id:\w+/(?!oracles/|truths/)",
    re.IGNORECASE,
)
_DATASWORN_ID = re.compile(r"(?:datasworn:|id:)?(?:[\w.]*oracle_rollable[\w.]*:)?([\w/.]+)")
_FOUNDRY_ID = re.compile(r"[A-Za-z0-9]{16}")

_COUNTS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
MOST_TIMES = len(_COUNTS) + 1
_TIMES = (
    r"(?P<times>twice|thrice|[x×] ?(?:[2-9]|10)|(?:[2-9]|10) ?[x×]"
    rf"|(?:{'|'.join(_COUNTS)}|[2-9]|10)(?: more)? times)"
)
_HERE = r"(?: (?:more|again|on (?:this|the same) (?:table|list|chart|oracle)))*"
_ROLL = r"(?:re-?roll|roll(?= ))"
_AGAIN = re.compile(
    rf"[\W_]{{0,4}}{_ROLL}(?P<before>{_HERE})(?: {_TIMES})?"
    rf"{_HERE}[*_\]]*(?:$|[.,;:!]| (?=[-–—(&]|and |ignor|combin|re-?roll))(?P<rest>.*)",
    re.IGNORECASE,
)
_AND_AGAIN = re.compile(
    rf"[.!:;(–—-] ?[*_]{{0,2}}{_ROLL}{_HERE} {_TIMES}{_HERE}[*_).!]*$", re.IGNORECASE
)
_TIMES_ON = re.compile(rf"\broll {_TIMES}(?: more)? on (?:the )?$", re.IGNORECASE)


class Link(NamedTuple):
    # It is empty if the link gives nothing but a document's id.
    label: str
    # The names it may mean, likeliest first. None at all for a link to something else.
    ids: tuple[str, ...] = ()
    # `{table: name}` must find its table. Other links fall back to their label.
    required: bool = False
    # The name to try when no other fits.
    guess: str = ""
    # The id of a Datasworn or Foundry document, as `document_key` gives it.
    document: str = ""
    times: int = 1
    # Words such as "Roll twice on", which the rolls replace.
    lead: str = ""
    # Whether it was written for another program, and so can only mean a table of the user's.
    foreign: bool = False

    def target(self, tables: Tables) -> str | None:
        return next((key for key in (*self.ids, self.guess) if key and key in tables), None)

    def repeats(self, key: str, tables: Tables) -> bool:
        """Whether, in the table `key`, it asks for another of that table's rows."""
        return not self.required and self.target(tables) == key


class Again(NamedTuple):
    times: int
    rest: str


def document_key(written: str) -> str:
    """A document's id, the same in each version of Datasworn and each kind of Foundry link."""
    if "/" not in written:
        return f"id:{written.rpartition('.')[2]}"
    match = _DATASWORN_ID.fullmatch(written)
    return f"id:{(match[1] if match else written).lower().replace('/oracles/', '/')}"


@lru_cache(maxsize=8192)
def pieces(text: str) -> tuple[str | Link, ...]:
    """The text, cut into its plain stretches and its links."""
    found: list[str | Link] = []
    end = 0
    for match in _LINK.finditer(text):
        before, link, end = text[end : match.start()], _link(match), match.end()
        if link.ids and (lead := _TIMES_ON.search(before)):
            before = before[: lead.start()]
            link = link._replace(times=_count(lead["times"]), lead=lead[0])
            if text.startswith(" table", end):
                end += len(" table")
        found += [before, link]
    return tuple(piece for piece in (*found, text[end:]) if piece != "")


def links(row: Row) -> list[Link]:
    cells = row.cells or (row.text,)
    return [piece for cell in cells for piece in pieces(cell) if isinstance(piece, Link)]


def with_links_changed(text: str, change: Callable[[Link], str | None]) -> str:
    """The text with each link written as `change` says, or left as it is for None."""
    return _LINK.sub(lambda match: change(_link(match)) or match[0], text)


def readable(text: str, tables: Tables) -> str:
    """A row as a person would write it, without the workings of its links."""

    def written(link: Link) -> str | None:
        if (key := link.target(tables)) is None:
            return None if link.required else link.label
        lead = f"Roll {link.times} times on " if link.times > 1 else ""
        return f"{lead}{{table: {tables[key].name}}}"

    return _labelled(text) if again(text) else with_links_changed(text, written)


@lru_cache(maxsize=8192)
def again(text: str) -> Again | None:
    """What a row such as "Roll twice", "Roll again" or "Hybrid (roll twice)" asks for."""
    said = _labelled(text)
    if match := _AGAIN.match(said):
        rest = match["rest"].strip(" *_-–—().·")
        if match["times"]:
            return Again(_count(match["times"]), rest)
        # With more words after it, "Roll again" is as likely a line of dialogue as an instruction.
        if not rest and (match["before"] or said.lower().startswith("re")):
            return Again(1, "")
    if said == text and (match := _AND_AGAIN.search(said)):
        return Again(_count(match["times"]), said[: match.start()].strip())
    return None


def _labelled(text: str) -> str:
    return "".join(p if isinstance(p, str) else p.lead + p.label for p in pieces(text))


def _count(times: str) -> int:
    word = times.lower().replace("twice", "two").replace("thrice", "three").split()[0]
    return _COUNTS.index(word) + 2 if word in _COUNTS else int(re.sub(r"\D", "", times))


def _link(match: re.Match[str]) -> Link:
    if (name := match["name"]) is not None:
        return Link(name.strip(), (slug(name),), required=True)
    link = _foundry_link(match) if match["kind"] else _path_link(match)
    asks = _AGAIN.match(link.label)
    return link._replace(times=_count(asks["times"])) if asks and asks["times"] else link


def _foundry_link(match: re.Match[str]) -> Link:
    kind, target = match["kind"].lower(), match["id"].strip()
    name = target if kind == "rolltable" else target.rpartition(".")[2]
    by_id = kind in ("uuid", "embed") or _FOUNDRY_ID.fullmatch(name)
    label = match["title"] or ("" if by_id else name)
    document = document_key(target) if by_id else ""
    named_table = kind == "rolltable" or "RollTable" in target
    # An older link into a compendium is "module.pack.id", which may be any kind of document.
    if not named_table and not (kind == "compendium" and target.count(".") < 3):
        return Link(label, document=document)
    return Link(label, (slug(name),), not label, slug(label), document, foreign=bool(document))


def _path_link(match: re.Match[str]) -> Link:
    target = unquote(match["macro"] or match["page"] or match["target"]).strip(" \\")
    path = [part for part in re.split(r"[/#:]", target.replace(".md", "")) if part] or [target]
    ids = (slug(" ".join(path[-2:])), slug(path[-1]))
    if match["page"]:
        return Link(unlinked(match[0]) or path[-1].lstrip("^"), ids, foreign="|" in match[0])
    label = match["label"] or path[-1].replace("_", " ")
    if _NOT_A_TABLE.match(target):
        return Link(label)
    datasworn = "/" in target and (
        match["macro"] or re.search("(?i)^id:|_rollable|./oracles/", target)
    )
    document = document_key(target) if datasworn and ".md" not in target else ""
    return Link(label, ids, guess=slug(label), document=document, foreign=bool(document))
