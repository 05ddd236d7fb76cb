"""What a Markdown editor keeps out of sight: comments, front matter, and the workings of links."""

import re
from collections.abc import Iterator

from solo.problems import Report

_CLOSERS = {"<!--": "-->", "%%": "%%"}
_OPENER = re.compile("<!--|%%")
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n[\w -]+:.*\n(?:.*\n){0,200}?---[ \t]*(?=\n|\Z)")
_EMBED = re.compile(r" ?!\[\[[^\[\]\n]{0,300}\]\]")
_WIKILINK = re.compile(r"\[\[([^\[\]|\n]{1,300}?)(?:\\?\|([^\[\]\n]{1,300}))?\]\]")
_BLOCK_ID = re.compile(r"(?:^| )\^[A-Za-z0-9-]{1,60} *$")


def front_matter(text: str) -> int:
    """How many lines at the top are an editor's properties, between two lines of dashes."""
    found = _FRONT_MATTER.match(text)
    return found[0].count("\n") + 1 if found and "\n# " not in found[0] else 0


def uncommented(text: str, report: Report) -> Iterator[tuple[int, str, bool]]:
    """Each line's number, its text less comments and any block id, and if it had a comment."""
    kept: list[str] = []
    commented: set[int] = set()
    start, line = 0, 1
    while opener := _OPENER.search(text, start):
        kept.append(text[start : opener.start()])
        line += kept[-1].count("\n")
        closer = _CLOSERS[opener[0]]
        end = text.find(closer, opener.end())
        if end < 0 and closer == "%%":
            said = 'No second "%%" closes this one, so it is shown as typed.'
            report.warn(line, said, "If it starts a comment, close it.")
            kept.append("%%")
            start = opener.end()
            continue
        if end < 0:
            report.error(line, "This comment never ends.", 'Close it with "-->".')
            end = len(text)
        breaks = text.count("\n", opener.start(), end)
        kept.append("\n" * breaks)
        commented.update(range(line, line + breaks + 1))
        start, line = end + len(closer), line + breaks
        # A comment between two words leaves one space, and one before a word leaves its indent.
        if not breaks and kept[-2][-1:] == text[start : start + 1] == " ":
            start += 1
    for number, words in enumerate("".join([*kept, text[start:]]).split("\n"), 1):
        yield number, _BLOCK_ID.sub("", words) if "^" in words else words, number in commented


def unembedded(text: str) -> str:
    return _EMBED.sub("", text)


def unlinked(text: str) -> str:
    """The text as Obsidian shows it: `[[a|b]]` reads b, `[[a]]` reads a, and embeds are gone."""
    if "[[" not in text:
        return text
    return _WIKILINK.sub(lambda link: link[2] or _last_name(link[1]), unembedded(text))


def _last_name(target: str) -> str:
    """The heading or note that a link leads to, less its folders and any block id."""
    names = [name for name in re.split("[#/]", target) if name and not name.startswith("^")]
    return names[-1].strip() if names else ""
