"""Questions: yes or no on one d100, and a prompt for those that yes or no cannot answer."""

import re
from typing import NamedTuple

from solo.dice.roller import Roller
from solo.oracle.draw import Drawn, draw
from solo.oracle.table import Tables
from solo.problems import SoloError
from solo.text import listed, nearest, sentence, slug

# Each likelihood, and the highest face that means yes.
LIKELIHOODS = {"long shot": 12, "doubtful": 30, "even": 50, "likely": 70, "safe bet": 88}
DEFAULT_LIKELIHOOD = "even"
PROMPTS = {"Action": "prompt actions", "Theme": "prompt themes"}
IMPRESSION = {"Impression": "prompt impressions"}

_OTHER_WORDS = {
    "long shot": "longshot, very unlikely, highly unlikely, extremely unlikely, most unlikely, "
    "very doubtful, small chance, slim chance, no chance, no way, impossible, nearly impossible, "
    "almost impossible",
    "doubtful": "unlikely, not likely, not very likely, somewhat unlikely, improbable, "
    "probably not",
    "even": "evens, even odds, even chance, 50/50, fifty-fifty, toss-up, maybe, unsure",
    "likely": "probably, probable, somewhat likely, quite likely, fairly likely, good chance",
    "safe bet": "safebet, very likely, highly likely, extremely likely, most likely, certain, "
    "certainly, almost certain, almost certainly, nearly certain, near certain, sure thing, "
    "near sure thing, has to be, definitely",
}
_SPELLINGS = {
    slug(words): name
    for name, others in _OTHER_WORDS.items()
    for words in (name, *others.split(","))
}
_PERCENT = re.compile(r"([1-9][0-9]?) ?(?:%|percent)(?: chance)?", re.IGNORECASE)
_ODDS_WORD = re.compile(r"likely\b|\b(?:odds|chance|certain|(?:im)?probabl[ey])\b|%", re.IGNORECASE)
_SHORT_TAIL = 3

_VERB = (
    r"(?:is|are|am|was|were|do|does|did|has|have|had|can|could|will|would|should|shall|may|might"
    r"|must)(?:n?['’]?t)?\b"
)
# Only words that are set apart are odds: "Is rain likely?" is all question.
_AFTER = re.compile(r"(?P<question>.*\?)(?P<odds>[^?]+)", re.DOTALL)
_PLACES = (
    re.compile(r"[(\[](?P<odds>[^()\[\]]{1,30})[)\]][\s:,]*(?P<question>.*)", re.DOTALL),
    re.compile(r"(?P<odds>[^:]{1,30}):(?P<question>.*)", re.DOTALL),
    re.compile(r"(?P<question>.*)[(\[](?P<odds>[^()\[\]]{1,30})[)\]](?P<mark>\??)", re.DOTALL),
    _AFTER,
    re.compile(r"(?P<question>.*)(?:[,;:.]| [-–—]+ )(?P<odds>[^,;:?]{2,30})", re.DOTALL),
    re.compile(rf"(?P<odds>[^?]{{1,30}}?),? (?P<question>{_VERB}.*)", re.DOTALL | re.IGNORECASE),
)
_CLAUSE = re.compile(
    r"\W*(?:(?:so|and|but|then|now|well|ok|okay|just|exactly) )*"
    rf"(?:(?P<closed>{_VERB})|(?:(?:to|for|from|with|by|in|at|on|of|since) )?"
    # "When I knock" and "What about the door" only lead up to the question.
    r"(?!(?:when|where) (?:i|we|you|he|she|it|they|the|a|an|my)\b|(?:what|how) about.*[,;:])"
    r"(?:who|whom|whose|what|where|when|why|how|which)s?\b"
    r"|(?:please )?(?:describe|explain|inspire|surprise me|(?:tell|give|show) (?:me|us))\b"
    r"(?! (?:if|whether)\b|[,:]))",
    re.IGNORECASE,
)
_LOOKS = re.compile(r"(?i)\bdescribe\b|\blike\W*$|\bhow (does|do) .+ (look|seem|sound|feel)")


class Answer(NamedTuple):
    yes: bool
    text: str
    twist: bool
    face: int


def parse_likelihood(text: str) -> str:
    """The likelihood's own name, or a percentage. No text at all means even odds."""
    if not text.strip():
        return DEFAULT_LIKELIHOOD
    if name := _known(text):
        return name
    raise _not_odds(text)


def split_likelihood(line: str) -> tuple[str, str]:
    """The question and its likelihood. Words that may be meant as odds are never passed over."""
    line = line.strip()
    found = [match for place in _PLACES if (match := place.fullmatch(line))]
    for match in found:
        if name := _known(match["odds"]):
            return match["question"].strip() + match.groupdict().get("mark", ""), name
    if is_open(line):
        return line, DEFAULT_LIKELIHOOD
    if unclear := next(filter(_may_be_odds, found), None):
        raise _not_odds(unclear["odds"])
    if "?" not in line:
        words = line.split()
        for count in range(_SHORT_TAIL, 0, -1):
            if _known(last := " ".join(words[-count:])) not in ("", DEFAULT_LIKELIHOOD):
                raise SoloError(
                    f'Is "{last}" the odds? If so, put a question mark before it. '
                    "If it is part of the question, put one after it."
                )
    return line, DEFAULT_LIKELIHOOD


def is_open(question: str) -> bool:
    """Whether it asks who, what, where, when, why, how or which, or to be told of something."""
    starts = (0, *(mark.end() for mark in re.finditer(r"[,;:.!)\]]| [-–—] ", question)))
    first = next(filter(None, (_CLAUSE.match(question, start) for start in starts)), None)
    return first is not None and not first["closed"]


def prompt(
    tables: Tables, roller: Roller, used: dict[str, list[int]] | None = None, question: str = ""
) -> str:
    """An action and a theme, from which the player makes the answer to an open question."""
    return prompt_of(prompt_rows(tables, roller, used, question))


def prompt_rows(
    tables: Tables, roller: Roller, used: dict[str, list[int]] | None = None, question: str = ""
) -> dict[str, Drawn]:
    wanted = PROMPTS | IMPRESSION if _LOOKS.search(question) else PROMPTS
    return {label: draw(tables, name, roller, used) for label, name in wanted.items()}


def prompt_of(rows: dict[str, Drawn]) -> str:
    return " ".join(f"{label}: {sentence(row.text)}" for label, row in rows.items())


def highest_yes(likelihood: str) -> int:
    name = parse_likelihood(likelihood)
    return LIKELIHOODS.get(name) or int(name.removesuffix("%"))


def ask(roller: Roller, likelihood: str = DEFAULT_LIKELIHOOD) -> Answer:
    target = highest_yes(likelihood)
    face = roller.die(100)
    yes = face <= target
    # How many faces give this answer, and how far this one is from giving the other.
    faces, margin = (target, target + 1 - face) if yes else (100 - target, face - target)
    rider = ", but" if margin <= faces // 4 else ", and" if margin > faces - faces // 6 else ""
    return Answer(yes, ("Yes" if yes else "No") + rider, face % 10 == 7, face)


def _known(text: str) -> str:
    if share := _PERCENT.fullmatch(text.strip(" .,()[]")):
        return f"{share[1]}%"
    key = slug(text)
    return _SPELLINGS.get(key) or _SPELLINGS.get(re.sub("^(odds|its|a)-|-odds$", "", key), "")


def _may_be_odds(place: re.Match[str]) -> bool:
    text = place["odds"]
    words = re.findall(r"[\w%]+", text)
    short = 0 < len(words) <= _SHORT_TAIL
    if place.re is _AFTER:
        # A few words after the question mark can hardly be anything else.
        return short or bool(_ODDS_WORD.search(text))
    return short and bool(_slip(text) or _ODDS_WORD.search(words[-1]))


def _slip(text: str) -> str:
    """The odds that this may be a slip for."""
    close = nearest(text, _SPELLINGS, 0.82) if len(text.strip()) > 4 else None
    return close.replace("-", " ") if close else ""


def _not_odds(text: str) -> SoloError:
    hint = f'Did you mean "{close}"? ' if (close := _slip(text)) else ""
    choices = listed(list(LIKELIHOODS), "or")
    return SoloError(
        f'"{text.strip()[:40]}" is not one of the odds. {hint}'
        f"Ask again with {choices}, or with a chance from 1% to 99%."
    )
