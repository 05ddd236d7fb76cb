"""Writing at length with no screen: lines up to a lone full stop, an editor, or a JSON line."""

import click
from msgspec import DecodeError, Struct, json

from solo.commands.controller import Controller, Reply
from solo.commands.drafts import PASSAGE, Draft

END = "."
IN_JSON = (
    'Put it on one line, as in "new person NAME: who they are" or "edit NAME: the new words". '
    'For several paragraphs, send {"write": "..."}.'
)


class _Passage(Struct, forbid_unknown_fields=True):
    write: str


def from_json(controller: Controller, line: str) -> Reply:
    if not line.lstrip().startswith("{"):
        reply = controller.type(line)
        return Reply(error=IN_JSON) if reply.draft else reply
    try:
        text = json.decode(line, type=_Passage).write
    except (DecodeError, UnicodeError) as error:
        return Reply(error=f'A line of JSON has to be {{"write": "..."}}. {error}')
    return controller.take(PASSAGE.written("", text))


def from_lines(controller: Controller, line: str) -> Reply:
    reply = controller.type(line)
    if not (draft := reply.draft):
        return reply
    try:
        name, text = ("", click.edit(extension=".md") or "") if draft.outside else _asked(draft)
    except click.ClickException as error:
        return Reply(error=f"Your editor did not work. {error.message}")
    except KeyboardInterrupt:
        name = text = ""
    if not (name or text.strip()):
        return Reply(error="Nothing was written.")
    reply = controller.take(draft.written(name or draft.name or "", text or draft.text))
    if reply.error and draft.outside:
        reply.error = f"{text}\n{reply.error} What you wrote is above."
    return reply


def _asked(draft: Draft) -> tuple[str, str]:
    name, lines = "", list[str]()
    print(f"{draft.title}. {draft.advice}".strip(), flush=True)
    try:
        if draft.name is not None:
            print(
                f'Name (a blank line keeps "{draft.name}"):' if draft.name else "Name:", flush=True
            )
            name = input().strip()
        kept = f"It now reads: {draft.text}\n" if draft.text else ""
        print(f"{kept}Type the text, and end with a line that has only a period.", flush=True)
        while (line := input()).strip() != END:
            lines.append(line)
    except EOFError:
        pass
    return name, "\n".join(lines)
