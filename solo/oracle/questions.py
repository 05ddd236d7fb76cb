"""Yes-or-no questions, answered on one d100."""

import re
from typing import NamedTuple

from solo.dice.roller import Roller
from solo.problems import SoloError
from solo.text import listed, slug

# Each likelihood, and the highest face that means yes.
LIKELIHOODS = {"long shot": 12, "doubtful": 30, "even": 50, "likely": 70, "safe bet": 88}
DEFAULT_LIKELIHOOD = "even"

_SPELLINGS = {slug(name): name for name in LIKELIHOODS} | {
    "longshot": "long shot",
    "unlikely": "doubtful",
    "evens": "even",
    "even-odds": "even",
    "50-50": "even",
    "probably": "likely",
    "safebet": "safe bet",
}
# Only a word that punctuation sets apart is odds: "Is rain likely?" is all question.
_PLACES = (
    re.compile(r"[(\[](?P<odds>[^()\[\]]{1,20})[)\]][\s:,]*(?P<question>.*)", re.DOTALL),
    re.compile(r"(?P<odds>[^:]{1,20}):(?P<question>.*)", re.DOTALL),
    re.compile(r"(?P<question>.*)[(\[](?P<odds>[^()\[\]]{1,20})[)\]](?P<mark>\??)", re.DOTALL),
    re.compile(r"(?P<question>.*\?)(?P<odds>[^?]{1,20})", re.DOTALL),
    re.compile(r"(?P<question>.*)[,;](?P<odds>[^,;?]{1,20})", re.DOTALL),
)


class Answer(NamedTuple):
    yes: bool
    text: str
    twist: bool
    face: int


def parse_likelihood(text: str) -> str:
    """The likelihood's own name. No text at all means even odds."""
    if not text.strip():
        return DEFAULT_LIKELIHOOD
    if name := _SPELLINGS.get(slug(text)):
        return name
    choices = listed(list(LIKELIHOODS), "or")
    raise SoloError(f'"{text.strip()}" is not one of the odds. Choose {choices}.')


def split_likelihood(line: str) -> tuple[str, str]:
    """The question and its likelihood, from a line as a player types it."""
    line = line.strip()
    for place in _PLACES:
        if (match := place.fullmatch(line)) and (name := _SPELLINGS.get(slug(match["odds"]))):
            return match["question"].strip() + match.groupdict().get("mark", ""), name
    return line, DEFAULT_LIKELIHOOD


def chance(likelihood: str) -> float:
    return LIKELIHOODS[parse_likelihood(likelihood)] / 100


def ask(roller: Roller, likelihood: str = DEFAULT_LIKELIHOOD) -> Answer:
    target = LIKELIHOODS[parse_likelihood(likelihood)]
    face = roller.die(100)
    yes = face <= target
    # How many faces give this answer, and how far this one is from giving the other.
    faces, margin = (target, target + 1 - face) if yes else (100 - target, face - target)
    rider = ", but" if margin <= faces // 4 else ", and" if margin > faces - faces // 6 else ""
    return Answer(yes, ("Yes" if yes else "No") + rider, face % 10 == 7, face)
