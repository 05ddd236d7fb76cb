"""A game as a short story."""

import re
from collections.abc import Sequence

from solo.engine.events import OWN, Event
from solo.markup.blocks import BULLET, Block, Blocks, Cell, Run, words
from solo.saves.export.story import RUNS_ON, Episode, cast_of, episodes_of, summing_up
from solo.saves.export.told import UNFINISHED, is_document, line, outcome
from solo.saves.tape import Tape
from solo.text import listed, sentence

_MARKUP = re.compile(r"[\\`*_\[\]<>~|$]|&(?=#?\w+;)|(?<!\S)#+(?!\S)|^[-+=]")
_MARKS = {"em": "*", "strong": "**", "struck": "~~", "code": "`"}
# The end of a first sentence, which "Mrs." and "J. Doe" are not.
_FIRST_SENTENCE = re.compile(r"([^*`~\"“]+?(?:\b[^\W\dA-Z]\w*|\w{5}))([.?!])(?: +(?=[A-Z])(.+))?")
_NUMBERED = re.compile(r"^(\d+)([.)])(?=\s|$)")


def write(tapes: Sequence[Tape], series: str) -> str:
    episodes = episodes_of(tapes, bool(series))
    stars = listed([*dict.fromkeys(each.info.hero for each in episodes)])
    blocks = [f"# {literal(series or episodes[0].info.title)}", f"*Starring {literal(stars)}*"]
    if series:
        titles = [literal(each.info.title) for each in episodes]
        cast = (", ".join(filter(None, person)) for person in cast_of(episodes).items())
        blocks += ["## Contents", "\n".join(f"{n}. {t}" for n, t in enumerate(titles, 1))]
        blocks += ["## Cast", "\n".join(f"- {literal(person)}" for person in cast)]
        for number, episode in enumerate(episodes, 1):
            blocks += [f"## Episode {number}: {titles[number - 1]}", *_story(episode, "###")]
    else:
        blocks += _story(episodes[0], "##")
    return "\n\n".join(filter(None, blocks)) + "\n"


def literal(text: str) -> str:
    """One line that Markdown will show as typed."""
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line(text)))


def marked_up(blocks: Blocks) -> str:
    """An author's emphasis and layout, as Markdown again."""
    return "\n\n".join("\n".join(_block_lines(block)) for block in blocks)


def _block_lines(block: Block) -> list[str]:
    if block.form == "fixed":
        return fenced([words(cell) for (cell,) in block.rows])
    if block.form == "list":
        return [f"{_marker(words(mark))} {_cell(item)}" for mark, item in block.rows]
    rows = [[_cell(cell) for cell in row] for row in block.rows]
    if block.form == "table":
        rows.insert(1, ["---"] * len(rows[0]))
        return [f"| {' | '.join(row)} |" for row in rows]
    return [f"> {text}  " for (text,) in rows] if block.form == "quote" else rows[0]


def _marker(mark: str) -> str:
    # Three spaces a level nest an item under a number as well as under a bullet.
    return mark.replace(BULLET, "-").replace("  ", "   ")


def _cell(cell: Cell) -> str:
    return "".join(map(_run, cell)).strip()


def _run(run: Run) -> str:
    if not run.text.strip():
        return run.text
    text = literal(run.text)
    for style in reversed(run.styles):
        inner = line(run.text) if style == "code" else text
        mark = _MARKS[style] if style != "code" or "`" not in inner else ""
        text = f"{mark}{inner}{mark}" if mark else text
    before, after = run.text[0].isspace(), run.text[-1].isspace()
    return f"{' ' if before else ''}{text}{' ' if after else ''}"


def fenced(lines: list[str]) -> list[str]:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", "\n".join(lines)))])
    return [fence, *lines, fence]


def prose(event: Event) -> str:
    return marked_up(event.blocks) or "  \n".join(map(literal, event.text.split("\n")))


def _story(episode: Episode, level: str) -> list[str]:
    """`level` is the heading of an act."""
    blocks, speaker, runs_on = list[str](), "", False
    for event in episode.events:
        if event.kind == "speech":
            text = _speech(event, episode.info.hero, event.title == speaker)
            speaker = event.title
        else:
            text = _block(event, level)
            speaker = "" if event.kind in ("act", "scene") else speaker
        if runs_on and event.kind == "narration" and not is_document(event):
            blocks[-1] += f" {text}"
        else:
            blocks.append(text)
        runs_on = event.tag == RUNS_ON
    if not (ending := episode.ending):
        return [*blocks, f"*{UNFINISHED}.*"]
    result = [] if ending.result == "told" else [sentence(outcome(ending))]
    record = "  \n".join(map(literal, [*result, *summing_up(ending)]))
    return [*blocks, f"{level} The end", record]


def _block(event: Event, level: str) -> str:
    text, title = prose(event), literal(event.title)
    match event.kind:
        case "act":
            return f"{level} {title}"
        case "scene":
            return f"{level}# {title}" + (f", {text}" if text else "")
        case "clue":
            return _quoted(_led(f"**{literal(sentence(event.title))}**", event))
        case "deduction":
            return _led(f"*{literal(sentence(event.title))}*", event)
        case "inquiry":
            return f"*{title}*"
        case "question":
            return f"*{literal(sentence(event.title))}* {text}"
        case "note":
            return _quoted(text)
    return text


def _led(lead: str, event: Event) -> str:
    laid_out = event.blocks and event.blocks[0].form != "paragraph"
    return ("\n\n" if laid_out else " ").join(filter(None, (lead, prose(event))))


def _quoted(text: str) -> str:
    return "\n".join(f"> {each}" if each else ">" for each in text.split("\n"))


def _speech(event: Event, hero: str, again: bool) -> str:
    """Whoever has the floor is named once, after their first sentence if that can be found."""
    text, own = prose(event), event.title == hero
    name = literal(event.title)
    if again:
        return f"“{text}”"
    first = _FIRST_SENTENCE.fullmatch(text) if event.tag != OWN else None
    if not first:
        return f"{'You say' if own else f'{name} says'}, “{text}”"
    verb = "ask" if first[2] == "?" else "say"
    who = f"you {verb}" if own else f"{verb}s {name}"
    said = f"“{first[1]}{first[2].replace('.', ',')}” {who}."
    return f"{said} “{first[3]}”" if first[3] else said
