"""Options typed by what the rules call them, as in "bid 5" or "use energy blast"."""

import re

from msgspec.structs import replace

from solo.commands.english import english, is_negated, telling
from solo.commands.matching import EXACT, NEAR, words_of
from solo.commands.scope import Parsed, Scope
from solo.commands.scoring import pick
from solo.commands.targets import Target
from solo.engine.actions import Choose, Tactic
from solo.present.options import Step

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


def by_a_power(scope: Scope, step: Choose | Tactic, line: str) -> Step | None:
    """The same move made another way, if the line has the power or the trait that it takes."""
    plain, said = scope.target(step), words_of(line)
    if not plain or step.way:
        return None
    for way in scope.targets:
        other = way.option.step
        if isinstance(other, Choose | Tactic) and other.way and replace(other, way="") == step:
            own = _stems(way.trait) - _stems(plain.trait)
            named = own and all(said.doubt(english().term(stem)) in (EXACT, NEAR) for stem in own)
            if not way.option.risk and (named or english().stem(other.way) in said.telling):
                return other
    return None


def _stems(text: str) -> set[str]:
    return {term.stem for term in telling(_USING.sub("", text))}


def _is_named(target: Target, said: set[str], by_trait: bool) -> bool:
    phrases = map(_stems, (*target.rules, target.trait if by_trait else ""))
    whole = {stem for phrase in phrases if phrase <= said for stem in phrase}
    return bool(whole) and said - whole <= words_of(target.option.label, *target.names).stems


def _spends_unasked(target: Target, said: set[str]) -> bool:
    return any(_USING.match(phrase) and not _stems(phrase) <= said for phrase in target.rules)
