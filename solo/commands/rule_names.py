"""Options typed by what the rules call them, as in "bid 5" or "use energy blast"."""

import re

from solo.commands.english import is_negated, telling
from solo.commands.matching import words_of
from solo.commands.scope import Parsed, Scope
from solo.commands.scoring import pick
from solo.commands.targets import Target

_USING = re.compile(r"(?i)\b(?:us(?:e|ing)|spend(?:s|ing)?|burn)\b")


def named_by_rule(scope: Scope, line: str) -> Parsed | None:
    """A note only describes, so a phrase of it must be said whole, and nothing else beside it."""
    said, contest = _stems(line), bool(scope.turn.contest)
    # Between scenes, "drive" is not a wish to take whichever option rolls Driving.
    by_trait = contest or bool(_USING.search(line))
    fits = [t for t in scope.targets if not t.answer and _is_named(t, said, by_trait)]
    fits = [t for t in fits if not _spends_unasked(t, said)] or fits
    sure = not is_negated(line) and not any(_spends_unasked(t, said) for t in fits)
    return pick(fits, sure and (contest or not any(t.option.risk for t in fits)), "Which one?")


def _stems(text: str) -> set[str]:
    return {term.stem for term in telling(_USING.sub("", text))}


def _is_named(target: Target, said: set[str], by_trait: bool) -> bool:
    phrases = map(_stems, (*target.rules, target.trait if by_trait else ""))
    whole = {stem for phrase in phrases if phrase <= said for stem in phrase}
    return bool(whole) and said - whole <= words_of(target.option.label, *target.names).stems


def _spends_unasked(target: Target, said: set[str]) -> bool:
    return any(_USING.match(phrase) and not _stems(phrase) <= said for phrase in target.rules)
