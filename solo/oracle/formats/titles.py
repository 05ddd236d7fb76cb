"""Lines that are no part of a list: which are titles, and which may be rows gone astray."""

import re
from collections.abc import Collection, Sequence
from itertools import dropwhile, takewhile

from solo.markup.hidden import unlinked
from solo.oracle.formats.build import Head, results_of
from solo.oracle.formats.lists import Text, has_bare_numbers, starts_item
from solo.oracle.formats.rolls import find_dice, is_all_dice
from solo.oracle.formats.sheet import RESULT_WORDS
from solo.problems import Report
from solo.text import slug

CAPTION = re.compile(r"\*\*[^*]{1,60}\*\*:?|[^:.]{1,60}:|table ?:.{1,60}", re.IGNORECASE)
SHORT = 60

_BRACKETED = re.compile(r"[(\[](?:roll (?:an? )?)?([^()\[\]]*)[)\]]:?$", re.IGNORECASE)
_BEFORE_DICE = re.compile(r"[(\[]?(?:roll (?:an? )?)?", re.IGNORECASE)
_AFTER_DICE = re.compile(r"[)\]]? ?[-–—:.] ?|[)\]]? (?:for )?")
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


def split_title(text: str) -> tuple[str, str]:
    """The name and the dice in "Trouble (d6)", "d6 Trouble" or "Trouble: d6"."""
    text = " ".join(unlinked(text).replace("**", "").replace("`", "").split()).strip("#_*: ")
    text = re.sub(r"(?i)^table ?: ?", "", text)
    if (match := _BRACKETED.search(text)) and is_all_dice(match[1]):
        return text[: match.start()].strip(" *"), match[1]
    if not (span := find_dice(text)):
        return text, ""
    before, dice, after = text[: span[0]], text[span[0] : span[1]], text[span[1] :]
    if _BEFORE_DICE.fullmatch(before) and (gap := _AFTER_DICE.match(after)):
        name = after[gap.end() :]
        # "Roll d6 when it rains" has dice, but the words after them are no name.
        if before[-1:] == " " and gap[0] == " ":
            return text, dice
        return "" if slug(name) in RESULT_WORDS - {"names"} else name, dice
    # "Cell D4" is all name.
    if not after and (dice[0] != "D" or before.rstrip()[-1:] in "-–—:,"):
        return re.sub(r"(?i)\broll $", "", before).rstrip(" -–—:,"), dice
    return text, ""


def head_of(heading: Text, fallback: str) -> Head:
    name, dice = split_title(heading.text)
    also = (slug(heading.text),) if name and dice else ()
    return Head(name.replace("*", "") or fallback, heading.number, dice, also=also)


def is_dice_title(lines: Sequence[Text], at: int) -> bool:
    """Whether this line is like "d4 Street Trouble", and not a row like "2d6 thugs"."""
    line = lines[at]
    name, dice = split_title(line.text) if len(line.text) < SHORT else ("", "")
    if not dice or is_all_dice(line.text) or starts_item(line, False) or {*line.text} & {*"|{"}:
        return False
    if line.text.rstrip().endswith(tuple('.!?…"”')):
        return False
    rest = dropwhile(_is_blank, (lines[i] for i in range(at + 1, len(lines))))
    below = list(takewhile(lambda line: not _is_blank(line), rest))
    if not below or starts_item(line, has_bare_numbers([line, *below])):
        return False
    # Tabs make it the header of a table pasted from a spreadsheet.
    if "\t" in line.text.strip() and "\t" in below[0].text.strip():
        return False
    bare = has_bare_numbers(below) or has_bare_numbers(below[:2])
    if starts_item(below[0], bare) or "|" in below[0].text:
        return True
    if any(split_title(row.text)[1] for row in below):
        return False
    return len(below) == results_of(dice) or (
        len(below) > 1 and dice[0] in "dD" and name[:1].isupper()
    )


def _is_blank(line: Text) -> bool:
    return not line.text.strip()


def has_dice(line: Text) -> bool:
    """Whether it reads like "Jazz Club Trouble (d6)"."""
    text = line.text.strip()
    match = _BRACKETED.search(text) if len(text) < SHORT else None
    return bool(match and match.start() and is_all_dice(match[1]))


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
