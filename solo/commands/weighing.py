"""Weighs the plain reading of a line against every move that it could mean."""

from collections.abc import Mapping, Sequence
from functools import cache
from math import exp
from pathlib import Path
from typing import NamedTuple

from solo.commands.line import Line
from solo.commands.meanings import Meaning, key_of, meanings
from solo.commands.ruling_out import is_ruled_out
from solo.commands.scope import Parsed, Query, Recalled, meanings_of
from solo.commands.signs import Signs, signs_for
from solo.engine.actions import (
    Accuse,
    AskAbout,
    Choose,
    Conclude,
    Connect,
    Errand,
    Go,
    Mark,
    Press,
    Show,
    Tactic,
)

WEIGHTS = Path(__file__).with_name("weights.toml")

_READ_SO = "read so"


class Guess(NamedTuple):
    chance: float
    meaning: Meaning
    signs: Signs

    @property
    def read_so(self) -> bool:
        """Whether it is what the line came to by its verb."""
        return _READ_SO in self.signs


@cache
def weights() -> dict[str, float]:
    import tomllib

    return tomllib.loads(WEIGHTS.read_text("utf-8"))


def guesses_at(line: Line, parsed: Parsed) -> tuple[list[Guess], float]:
    """The likeliest first, and then the chance that the line means none of them."""
    moves, signs = contenders(line, parsed)
    *likely, as_read = chances(signs, weights())
    return sorted(map(Guess, likely, moves, signs), key=lambda guess: -guess.chance), as_read


def contenders(line: Line, parsed: Parsed) -> tuple[list[Meaning], list[Signs]]:
    """The meanings in the running, and the signs for each. The last are for the plain reading."""
    scope, moves = line.scope, meanings(line.scope, line.typed)
    refused = isinstance(parsed, Query) and parsed.refuses
    keys = {key_of(scope, option.step) for option in meanings_of(parsed) if not refused}
    asked = [key for key in moves if key in keys]
    if _is_plain(line, parsed, [moves[key] for key in asked]):
        return [], [{}]
    signs = dict(zip(moves, signs_for(line, [*moves.values()]), strict=True))
    for each in asked:
        signs[each]["asked about"] = 1 / len(keys)
    key = None if isinstance(parsed, Query | list) else key_of(scope, parsed)
    if key in signs:
        signs[key] |= {_READ_SO: 1, f"{moves[key].sort}: {_READ_SO}": 1}
    kept = [k for k in moves if k == key or not is_ruled_out(line, moves[k], signs[k])]
    as_read = _as_read(line, "a meaning" if key in signs else _reading(line, parsed))
    return [moves[k] for k in kept], [*(signs[k] for k in kept), as_read]


def chances(signs: Sequence[Signs], worth: Mapping[str, float]) -> list[float]:
    scores = [sum(worth.get(sign, 0) * amount for sign, amount in each.items()) for each in signs]
    top = max(scores)
    odds = [exp(score - top) for score in scores]
    total = sum(odds)
    return [each / total for each in odds]


def _is_plain(line: Line, parsed: Parsed, asked: list[Meaning]) -> bool:
    """Whether the line is a command that has been understood in every word."""
    scope = line.scope
    match parsed:
        case Query(meanings=[], refuses=refuses):
            return refuses
        case Query(meanings=[_, _, *_]):
            alike = all(each.sort == "entry" and line.says_only(each.name) for each in asked)
            return len(asked) > 1 and (alike or line.says_only())
        case Show(against=against) if against:
            return True
        case AskAbout(subject=subject) if subject in scope.turn.notebook and line.is_about(subject):
            return True
        case AskAbout(subject=subject) if line.asks_where(subject):
            return True
        case Press(statement=statement) if statement and line.clause.verb == "press":
            return True
        case Conclude() if line.clause.verb == "answer":
            return True
        case AskAbout(who) | Press(who) | Show(who):
            subjects = [(s.id, s.label) for s in scope.subjects(who)]
            subjects += [(entry.value.id, entry.label) for entry in scope.entries]
            return line.says_only(*(label for name, label in subjects if name in parsed.picks))
        case Choose(way=way) | Tactic(way=way) if way:
            return True
        case Go(breaking_in=breaking_in) if breaking_in or not scope.target(parsed):
            return True
        case Go() if line.clause.verb in ("go", "talk") and scope.people.called(line.clause.rest):
            return True
        case Errand() | Connect() | Accuse() | Mark():
            return bool(parsed.picks[1:] or (parsed.picks and line.clause.verb))
    again = isinstance(parsed, Recalled) and line.clause.verb == "ask" and line.says_only("alibi")
    return again or (isinstance(parsed, list) and line.asks_who)


def _reading(line: Line, parsed: Parsed) -> str:
    if isinstance(parsed, Query):
        return "a refusal" if parsed.refuses or not parsed.meanings else "a doubt"
    if isinstance(parsed, Recalled):
        return "an old answer"
    if isinstance(parsed, list):
        return "a description" if "look" in line.clause.kinds else "a reply"
    if isinstance(parsed, AskAbout | Press | Show):
        return "talk" if parsed.picks else "a list of subjects"
    return "another move"


def _as_read(line: Line, reading: str) -> Signs:
    scope, kinds = line.scope, line.clause.kinds
    manner = "a look" if kinds & {"look", "sense", "listen"} else "a deed" if kinds else "words"
    scenery = any(noun.stem in each.stems for noun in line.terms[-1:] for each in line.story)
    unheard_of = bool(kinds) and not any(kinds & target.kinds for target in scope.targets)
    signs: Signs = {
        reading: 1,
        line.form: 1,
        "long": line.length,
        "spoken": line.spoken,
        f"{manner}, in the story": scenery,
        f"{manner}, while the story waits": not scope.turn.roaming,
        "no move has its verb": unheard_of,
    }
    return {f"as read: {sign}": amount for sign, amount in signs.items()}
