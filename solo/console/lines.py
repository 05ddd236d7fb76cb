"""Events and options as plain sentences, fit for a screen reader."""

from collections.abc import Iterable

from solo.engine.events import DEAL, INQUIRY_LABELS, OWN, STAKE_LABELS, Ending, Event
from solo.engine.state import FRANTIC
from solo.engine.view import View
from solo.present.options import Option
from solo.text import percent, run_on, sentence, span

SEALED = 'The answer is sealed. Type "reveal" to see it, or "undo" to go back to the case.'


def event_lines(event: Event) -> list[str]:
    text, title = event.text, event.title
    match event.kind:
        case "narration" | "speech" if event.tag == OWN:
            return [f"* {title}: {text}" if title else f"* {text}"]
        case "title":
            return [title, f"{text}."]
        case "act":
            return [title.upper()]
        case "scene":
            return [f"Scene: {title}" + (f", {text}" if text else "")]
        case "move":
            return [f"> {text}"]
        case "speech":
            return [f"{title}: {text}"]
        case "roll":
            return [f"{'Secret roll' if event.secret else 'Roll'}: {event.throw}"]
        case "clue":
            return [run_on(f"Notebook: {sentence(title)}", text)]
        case "deduction":
            return [run_on(f"It clicks: {sentence(title)}", text)]
        case "broken":
            return [f"Not true: {sentence(title)} Broken by: {sentence(text)}"]
        case "inquiry":
            return [f"{INQUIRY_LABELS[event.tag]}: {title} {text}".strip()]
        case "stake":
            return [f"{STAKE_LABELS[event.tag]}: {sentence(title)} {text}".strip()]
        case "struck":
            return [f"Struck out: {sentence(title)} It falls with: {sentence(text)}"]
        case "question":
            return [f"Oracle: {title} ({event.tag})", text]
        case "rule":
            return [f"Rule, {title}: {text}"]
        case "warning" | "note" | "hint":
            return [f"{event.kind.capitalize()}: {text}"]
        case "ending" if event.ending:
            return _ending_lines(event.ending)
    if event.secret:
        return [f"Behind the screen: {title}: {text}"]
    return ([f"{title}:"] if title else []) + text.split("\n")


def story(events: Iterable[Event]) -> str:
    return "\n\n".join("\n".join(event_lines(event)) for event in events)


def status_lines(view: View, prompt: str) -> list[str]:
    lines = []
    if picture := view.picture:
        readings = [*map(str, picture.gauges), *([str(picture.track)] if picture.track else [])]
        lines.append(" ".join(map(sentence, filter(None, (*readings, picture.caption)))))
    elif view.clock and not prompt:
        lines.append(f"It is {view.clock.time}, with {span(view.clock.left)} left.")
    if view.tension and not prompt and not view.picture:
        lines.append(f"Tension: {view.tension} of {FRANTIC}.")
    return [*lines, prompt] if prompt else lines


def option_lines(options: Iterable[Option]) -> list[str]:
    lines, last = [], ""
    for number, option in enumerate(options, 1):
        if option.heading != last:
            lines.append(f"{option.heading or 'Or'}:")
        lines.append(_option_line(number, option))
        last = option.heading
    return lines


def _option_line(number: int, option: Option) -> str:
    details = [
        f"about {option.subjects}" if option.subjects else "",
        f"{option.trait}: {percent(option.odds)}".removeprefix(": ")
        if option.odds is not None
        else "",
        span(option.minutes) if option.minutes else "",
        option.note,
        f"risk: {option.risk}" if option.risk else "",
    ]
    said = "; ".join(filter(None, details))
    return f"{number}. {option.label}" + (f" ({said})" if said else "")


def _ending_lines(ending: Ending) -> list[str]:
    verdict = f" ({ending.verdict})" if ending.verdict else ""
    return [
        f"The end: {sentence(ending.title)} Result: {ending.result}{verdict}.",
        *map(str, ending.stakes),
        *ending.recap,
        *ending.proof,
        *([SEALED] if ending.sealed else []),
        *([f"You missed: {'; '.join(ending.missed)}."] if ending.missed else []),
        *(
            f"{label}: {value if label == DEAL else sentence(value)}"
            for label, value in ending.figures
        ),
    ]
