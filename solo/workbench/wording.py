"""An episode's data, put back into an author's words."""

from solo.engine.clock import time_of_day
from solo.script.fields import spoken
from solo.script.model import Condition, Either, Episode, Join, Text


def name_of(episode: Episode, name: str) -> str:
    part = episode.entries.get(name) or episode.cast.get(name) or episode.scenes.get(name)
    return part.name if part else spoken(name)


def condition_words(episode: Episode, condition: Condition) -> str:
    if isinstance(condition, bool):
        return "always" if condition else "never"
    if isinstance(condition, Join):
        words = [(condition_words(episode, part), part) for part in condition.parts]
        parts = [f"({w})" if isinstance(p, Join) and p.word != "not" else w for w, p in words]
        return f"not {parts[0]}" if condition.word == "not" else f" {condition.word} ".join(parts)
    if condition.kind == "time":
        when = time_of_day(episode.clock + condition.number)
        return f"{'before' if condition.compare == '<' else 'after'} {when}"
    if condition.kind != "level":
        return f"{condition.kind} {name_of(episode, condition.name)}"
    flag = (condition.compare, condition.number) == (">", 0)
    return spoken(condition.name) + f" {condition.compare} {condition.number}" * (not flag)


def text_words(episode: Episode, text: Text) -> str:
    def either(piece: Either) -> str:
        otherwise = f" | {piece.otherwise}" * bool(piece.otherwise)
        return f"{{if {condition_words(episode, piece.condition)}: {piece.then}{otherwise}}}"

    return "".join(piece if isinstance(piece, str) else either(piece) for piece in text)
