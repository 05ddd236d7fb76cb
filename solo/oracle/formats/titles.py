"""Lines that are no part of a list: which are titles, and which may be rows gone astray."""

import re
from collections.abc import Collection, Sequence

from solo.dice.notation import looks_like_dice
from solo.oracle.formats.lists import Text, starts_item
from solo.problems import Report
from solo.text import slug

BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]:?$")
CAPTION = re.compile(r"\*\*[^*]{1,60}\*\*:?|[^:.]{1,60}:|table ?:.{1,60}", re.IGNORECASE)
SHORT = 60

_STOPS = tuple('.!?…"”)*_')
_MARKUP = re.compile(r"\s*(?:>|!\[|<|\^)")


def blocks(lines: Sequence[Text]) -> list[list[Text]]:
    """The runs of lines with nothing between them."""
    found: list[list[Text]] = []
    for line in lines:
        if line.text.strip():
            if not found or found[-1][-1].number != line.number - 1:
                found.append([])
            found[-1].append(line)
    return found


def may_be_title(line: Text) -> bool:
    text = line.text.strip()
    if _MARKUP.match(text):
        return False
    return len(text) < SHORT and not text.endswith(_STOPS) and not {*text} & {*"{|"}


def has_dice(line: Text) -> bool:
    """Whether it reads like "Jazz Club Trouble (d6)"."""
    text = line.text.strip()
    match = BRACKETED.search(text) if len(text) < SHORT else None
    return bool(match and match.start() and looks_like_dice(match[1]))


def is_title(line: Text, called_for: Collection[str]) -> bool:
    """Whether a line that opens a run of plain text can only be the name of what follows."""
    if starts_item(line, True) or "|" in line.text:
        return False
    return (
        has_dice(line)
        or bool(CAPTION.fullmatch(line.text.strip()))
        or (slug(line.text) in called_for)
    )


def warn_of_rows(lines: Sequence[Text], report: Report, plain: bool) -> None:
    """Plain text has no prose to skip in silence. Markdown has, unless it looks like rows."""
    for block in blocks([line for line in lines if plain or not _MARKUP.match(line.text)]):
        short = all(len(line.text) < SHORT for line in block)
        stopped = [line.text.rstrip().endswith(_STOPS) for line in block]
        rows = (short and (len(block) > 1 or not stopped[0])) or (len(block) > 2 and all(stopped))
        if plain or rows:
            these = "These lines are" if len(block) > 1 else "This line is"
            fix = 'Start a row with "- " or its roll, and a table\'s name with "## ".'
            report.warn(block[0].number, f"{these} read as prose, not as a table.", fix)
