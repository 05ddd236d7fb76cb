"""Which words of a line go into which blanks, whatever order it has them in."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, product, takewhile
from typing import NamedTuple

from solo.case.model import Frame
from solo.commands.english import Term, doubts, english, telling, words_in
from solo.commands.matching import EXACT, NEAR, words_of
from solo.commands.scope import Scope
from solo.commands.spotting import UNNAMED, WHOLE, Spot, Wording, leading, spots
from solo.engine import inquiries
from solo.engine.offers import Candidate, Filling

LONGEST_SENTENCE, MOST_RIVALS = 40, 5
# The share of its worth that is left to a word which the question has itself.
ECHO = 0.3
# What it adds to stand beside the blank's own words, to follow the same word, and to be in order.
CUED, LED, IN_ORDER = 1.2, 0.5, 0.25
# Words that fit one part of the line this nearly alike are asked about.
TIE = 0.2

_RULES_OUT = re.compile(
    r"(?i)n['’]t\b|\b(no|not|never|cannot|nothing|nobody|wrong|lying|out|off)\b"
)
_GAP = "\0"


class Given(NamedTuple):
    """For each blank, the words that a line may give for it. `spare` is what else it says.

    It is `exact` if it has the very words, and in the sentence's own order.
    """

    words: list[list[Candidate]]
    worth: float = 0
    spare: Sequence[Term] = ()
    exact: bool = False

    @property
    def whole(self) -> bool:
        return bool(self.words) and all(len(picks) == 1 for picks in self.words)


class _Choice(NamedTuple):
    """A part of the line for one blank, and the words that fit it best."""

    worth: float
    span: range
    words: list[Candidate]
    exact: bool = False


def given_by(scope: Scope, filling: Filling, text: str, mending: bool = False) -> Given:
    """A blank that is filled already takes a word only if no other will, or if `mending`."""
    line, frame = Wording(text), filling.frame
    if len(line.words) > LONGEST_SENTENCE:
        return Given([])
    met, rivals = inquiries.words_met(scope.turn, frame), []
    for blank, kind in enumerate(frame.kinds):
        found = [*spots(scope, line, kind, [Candidate(*each) for each in met[kind].items()])]
        standing = [spot for spot in found if not _is_denied(line, spot.span, filling, kind)]
        if any(spot.worth >= WHOLE for spot in found) and not standing:
            # "It was not Ana" is no answer at all.
            return Given([])
        # What is mended is most often the last word that was given.
        behind = max(0, len(filling.words) - blank)
        handicap = behind * (TIE if mending else CUED)
        choices = sorted(_choices(line, standing, filling, blank, handicap), key=lambda c: -c.worth)
        rivals.append([*choices[:MOST_RIVALS], _Choice(UNNAMED, range(0), [])])
    chosen = max(product(*rivals), key=_worth_of_all)
    named = [each for each in chosen if each.words]
    used, fixed = {n for each in named for n in each.span}, words_of(*frame.pieces)
    left = telling(" ".join(word for n, word in enumerate(line.words) if n not in used))
    own = [*dict.fromkeys(term.stem for term in left if term.stem in fixed.telling)]
    in_order = own == [s for s in dict.fromkeys(t.stem for t in fixed.terms) if s in own]
    in_order = in_order and named == sorted(named, key=lambda each: each.span.start)
    return Given(
        [each.words for each in chosen],
        sum(min(WHOLE, each.worth) for each in named) / WHOLE,
        [term for term in left if term.stem not in fixed.stems and not term.implied],
        in_order and all(each.exact for each in named),
    )


def _is_denied(line: Wording, span: range, filling: Filling, kind: str) -> bool:
    """A thing may be proof by what it did not do, but a person who did not is no answer."""
    asked = " ".join((filling.question, *filling.frame.pieces))
    negative = "choice" in filling.frame.kinds or bool(_RULES_OUT.search(asked))
    if line.before(span) == "not":
        return not negative or "," in line.text(0, span.start)
    clause = line.around(span)
    denial = doubts(clause) or not english().negations.isdisjoint(words_in(clause))
    impossible = re.search(r"(?i)\b(can|could)( ?n['’]?o?t|['’]t) have\b", clause)
    return denial and (kind in ("person", "place") or bool(impossible)) and not negative


def _choices(
    line: Wording, found: Sequence[Spot], filling: Filling, blank: int, handicap: float
) -> Iterator[_Choice]:
    asked = words_of(filling.question, *filling.frame.pieces)
    for span in dict.fromkeys(spot.span for spot in found):
        here = sorted((spot for spot in found if spot.span == span), key=lambda spot: -spot.worth)
        words = [*dict.fromkeys(spot.word for spot in here if spot.worth > here[0].worth - TIE)]
        stems = words_of(line.text(span.start, span.stop)).telling
        # "The second note" is only what a question about the second demand is about.
        marked = line.before(span) in english().contrasts & words_of(filling.question).stems
        echo = bool(stems) and (stems <= asked.stems or marked) and len(line.words) > len(span) + 1
        worth = (here[0].worth + _placing(line, span, filling.frame, blank)) * (ECHO if echo else 1)
        if worth - handicap > UNNAMED:
            yield _Choice(worth - handicap, span, words, here[0].exact)


def _placing(line: Wording, span: range, frame: Frame, blank: int) -> float:
    """In "the glass is Milo's", the blank is the one after "the odd glass means"."""
    around, lead = words_of(line.around(span)), leading(frame.pieces[blank])
    cues = {n: _cues(frame, n) for n, kind in enumerate(frame.kinds) if kind == frame.kinds[blank]}

    def is_cued(n: int) -> bool:
        others = {term.stem for other in cues if other != n for term in cues[other]}
        return any(around.doubt(t) in (EXACT, NEAR) for t in cues[n] if t.stem not in others)

    cued = 1 if is_cued(blank) else -0.5 * any(map(is_cued, cues))
    # With one blank of its kind, a cue only helps to choose between two words.
    worth = CUED * cued / (1 if len(cues) > 1 else 3)
    # "Off at two" follows the words of one blank further than "on at two" does.
    pairs = zip(lead[::-1], leading(line.text(0, span.start))[::-1], strict=False)
    led = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
    return worth + LED * min(2, led) - span.start / 100


def _cues(frame: Frame, blank: int) -> list[Term]:
    """The words of the sentence that belong to one blank."""
    count = 0
    for clause in re.split(r"[,;.]| and ", _GAP.join(frame.pieces)):
        parts = clause.split(_GAP)
        if blank < (count := count + len(parts) - 1):
            return telling(clause if len(parts) == 2 else parts[blank - count - 1])
    return []


def _worth_of_all(chosen: Sequence[_Choice]) -> float:
    pairs = [*combinations((each for each in chosen if each.words), 2)]
    if any({*a.span} & {*b.span} for a, b in pairs):
        return 0
    in_order = sum(a.span.start < b.span.start for a, b in pairs)
    twice = sum(a.words == b.words for a, b in pairs)
    return sum(each.worth for each in chosen) + IN_ORDER * in_order - CUED * twice
