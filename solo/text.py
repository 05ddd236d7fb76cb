"""How names are compared, and how text from outside is made safe to show."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import lru_cache

DAY = 24 * 60

# Pasted color codes, control characters but tab and newline, overrides of the direction of
# writing, the BOM, and lone surrogates.
_UNSAFE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202d\u202e\ufeff\ud800-\udfff]")
_APOSTROPHES = re.compile("['’‘`ʼ]")


def clean(text: str) -> str:
    """Text with plain newlines and nothing that a terminal would obey."""
    return _UNSAFE.sub("", re.sub("\r\n?|[\u2028\u2029]", "\n", text))


def single_line(text: str) -> str:
    """Clean text with each run of white space made one space."""
    return " ".join(clean(text).split())


def paragraphs(text: str) -> list[str]:
    """Clean text, cut at its blank lines. Each line that is left is a `single_line`."""
    lines = "\n".join(map(single_line, clean(text).split("\n")))
    return [paragraph for paragraph in re.split("\n{2,}", lines.strip()) if paragraph]


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    return text if text[-1:] in '.!?…"”' else f"{text}."


def run_on(head: str, text: str) -> str:
    """Text after its heading: on the same line, unless it has lines of its own to keep."""
    return f"{head}\n{text}" if "\n" in text else f"{head} {text}".strip()


@lru_cache(maxsize=16384)
def slug(name: str) -> str:
    """The id of a name: the same whatever its case, spacing and punctuation."""
    folded = _APOSTROPHES.sub("", unicodedata.normalize("NFKC", name).casefold())
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in folded)
    return "-".join(kept.split() or folded.split())


def nearest(name: str, names: Iterable[str], cutoff: float = 0.7) -> str | None:
    """The one of `names` that `name` is most likely a slip for."""
    by_id = {slug(known): known for known in names}
    close = get_close_matches(slug(name), by_id, n=1, cutoff=cutoff)
    return by_id[close[0]] if close else None


def slip_for(name: str, names: Iterable[str]) -> str | None:
    """The one of `names` that is so near `name` that the two are unlikely both to be meant."""
    from rapidfuzz.distance import OSA

    typed = slug(name).removeprefix("the-")
    most, digits = (len(typed) > 2) + (len(typed) > 11), re.findall(r"\d+", typed)
    for known in names:
        other = slug(known).removeprefix("the-")
        near = OSA.distance(typed, other, score_cutoff=most) <= most
        if near and digits == re.findall(r"\d+", other):
            return known
    return None


def listed(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def percent(chance: float) -> str:
    """Odds as a player reads them. Only a sure thing shows as 0% or 100%."""
    whole = round(chance * 100)
    return f"{min(99, max(1, whole)) if 0 < chance < 1 else whole}%"


def time_of_day(minutes: int) -> str:
    hour, minute = divmod(minutes % 1440, 60)
    return f"{hour % 12 or 12}:{minute:02} {'am' if hour < 12 else 'pm'}"


def span(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    if hours and rest:
        return f"{hours} h {rest} min"
    return f"{hours} h" if hours else f"{rest} min"
