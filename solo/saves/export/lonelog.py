"""A game in Lonelog, the solo role-playing community's notation."""

import re
from collections.abc import Iterator, Sequence

from solo.engine.events import Event, Throw
from solo.engine.picture import Gauge
from solo.engine.view import View
from solo.saves.export.markdown import fenced, literal
from solo.saves.export.story import (
    UNFINISHED,
    finding,
    label_of,
    line,
    outcome,
    summing_up,
    told,
)
from solo.saves.tape import Tape

_IN_TAG = str.maketrans("[]|", "()/")
# What would turn prose into a tag.
_TAG = re.compile(r"\[(?=#?\w+:)")
_UNTAGGED = r"\\["


def write(tapes: Sequence[Tape], title: str) -> str:
    return "\n".join([*([f"# {literal(title)}\n"] if title else []), *map(_session, tapes)])


def _session(tape: Tape) -> str:
    lines: list[str] = []
    tags: dict[str, str] = {}
    scenes = 0
    for frame in range(len(tape)):
        for event in told(tape, frame):
            if event.kind == "scene":
                scenes += 1
                where = ", ".join(filter(None, (event.title, event.text)))
                lines += ["", f"S{scenes} *{_prose(where)}*"]
                if event.tag == "place":
                    lines.append(f"[L:{_name(event.title)}]")
            else:
                lines += _lines(event)
        now = dict(_tags(tape.view(frame)))
        if changed := [tag for key, tag in now.items() if tags.get(key) != tag]:
            lines.append(" ".join(changed))
        tags |= now
    lines += [] if tape.finished else ["", f"({UNFINISHED})"]
    body = re.sub(r"\n{3,}", "\n\n", "\n".join(lines).strip())
    head = f"# {literal(tape.info.title)}\n\n*Starring {literal(tape.info.hero)}*"
    return "\n".join([head, "", *fenced([body]), ""])


def _lines(event: Event) -> list[str]:
    text, title = _prose(event.text), _prose(event.title)
    match event.kind:
        case "act":
            return ["", f"--- {title} ---"]
        case "move":
            return ["", f"@ {text}"]
        case "speech":
            return [f'N ({title}): "{text}"']
        case "roll" if event.throw:
            return [_roll(event.throw)]
        case "question":
            return ["", f"? {title}", f"-> {text} ({_prose(event.tag)})"]
        case "note" | "hint":
            return [f"({event.kind}: {text})"]
        case "ending" if ending := event.ending:
            said = [f"The end: {ending.title}. {outcome(ending)}.", *summing_up(ending)]
            rows = [f"({_prose(label)}: {_prose(value)})" for label, value in ending.figures]
            return ["", *(f"=> {_prose(each)}" for each in said), *rows]
    label = f"{label_of(event)}: " if label_of(event) else ""
    if any(block.form != "paragraph" for block in event.blocks):
        laid_out = [f"   {_TAG.sub(_UNTAGGED, each)}".rstrip() for each in event.text.split("\n")]
        return [f"=> {label}{title}".rstrip(), *laid_out]
    return [f"=> {label}{_prose(finding(event))}"]


def _roll(throw: Throw) -> str:
    roller = ", ".join(filter(None, (throw.who, throw.trait)))
    need = f" vs {throw.need}" if throw.need else ""
    result = {True: "Success.", False: "Fail.", None: ""}[throw.success]
    result = f"{result} {throw.detail}".strip()
    rolled = f"{roller} = {' '.join(map(str, throw.faces))}{need}"
    return f"d: {_prose(rolled)}" + (f" -> {_prose(result)}" if result else "")


def _tags(view: View) -> Iterator[tuple[str, str]]:
    """Each thing that is tracked, and its tag as it now stands."""
    for person in view.people:
        notes = (
            person.role,
            "suspect" if person.suspect else "",
            "arrested" if person.arrested else "",
            person.mark,
        )
        parts = map(_name, filter(None, (person.name, *notes)))
        yield f"person {person.id}", f"[N:{'|'.join(parts)}]"
    if clock := view.clock:
        hours = -(-clock.total // 60)
        used = (clock.total - clock.left) // 60 if clock.left else hours
        yield "clock", f"[Clock:Hours {used}/{hours}]"
    for gauge in view.condition:
        if gauge.most:
            yield f"hero {gauge.label}", f"[PC:{_name(view.hero)}|{_meter(gauge)}]"
    for gauge in view.picture.gauges if view.picture else ():
        if gauge.most:
            yield f"scene {gauge.label}", f"[Clock:{_meter(gauge)}]"


def _meter(gauge: Gauge) -> str:
    return f"{_name(gauge.label)} {gauge.value}/{gauge.most}"


def _name(text: str) -> str:
    return line(text).translate(_IN_TAG)


def _prose(text: str) -> str:
    return _TAG.sub(_UNTAGGED, line(text))
