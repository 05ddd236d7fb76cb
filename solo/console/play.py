"""Plays a game a line at a time, for people or for programs."""

import json
import sys
from collections.abc import Callable, Sequence
from operator import eq
from typing import Any

from msgspec import to_builtins

from solo.case.model import scored
from solo.commands.controller import Controller, Reply
from solo.console.drafting import from_json, from_lines
from solo.console.lines import option_lines, status_lines, story
from solo.dice.faces import notation
from solo.engine.events import OWN, Event
from solo.library.shell import shell_words
from solo.present.dice_prompt import what_to_type
from solo.present.options import Menu, Option
from solo.saves.shelf import name_for
from solo.text import sentence

STUCK = 'The script has no way on from here. Type "undo" or "quit".'
AS_BEFORE = 'The list is as before. Type "options" to see it again.'


def play_plain(controller: Controller) -> None:
    last = Menu("", [], [])

    def show(reply: Reply) -> None:
        nonlocal last
        session, view, menu = controller.session, controller.view, controller.menu
        # A reload may have rewritten the scene in hand.
        again = _recap(session.transcript)[1:] if reply.rewound and controller.watching else []
        blocks = [story([*again, *reply.events]), reply.error, session.trouble]
        # After a mere look or a slip, the list would only be read out again.
        idle = all(event.kind == "aside" or event.tag == OWN for event in reply.events)
        looked = reply.events and idle and not reply.rewound
        # A line that was only partly understood may still have opened a list.
        opened = menu.prompt not in ("", last.prompt)
        labels = ([option.label for option in each.options] for each in (menu, last))
        unchanged = opened and menu.picks_entry and eq(*labels) and not controller.asking
        last = menu
        if menu.roll:
            asked = "\n".join(map(sentence, menu.prompt.split("\n")))
            blocks.append(f"{asked}\n{what_to_type(menu.roll)}. Enter alone lets the game roll.")
        elif controller.asking or opened or not (looked or reply.error or view.ending):
            status = [] if controller.asking else status_lines(view, menu.prompt)
            blocks.append(menu.echo)
            options = [AS_BEFORE] if unchanged else option_lines(controller.asking or menu.options)
            blocks.append("\n".join(status + (options or [STUCK])))
        print("\n\n".join(filter(None, blocks)), end="\n\n", flush=True)

    _serve(controller, show, from_lines, prompt="> " if sys.stdin.isatty() else "")
    session = controller.session
    if session.path and not session.view.ending and not session.trouble:
        print(f"Saved. To go on: solo resume {shell_words(name_for(session.path))}")


def play_json(controller: Controller) -> None:
    def show(reply: Reply) -> None:
        session, view = controller.session, to_builtins(controller.view)
        choices = " / ".join(option.label for option in controller.asking)
        roll = controller.menu.roll
        line: dict[str, Any] = {
            **view,
            "prompt": controller.menu.prompt.replace("\n", ". " if roll else " "),
            "options": _as_data(controller.menu.options),
            "folded": _as_data(controller.menu.folded),
            "text": story(reply.events),
            "events": to_builtins(reply.events),
            "asking": _as_data(controller.asking),
            "dice": notation(roll.sides) if roll else None,
            "roll": to_builtins(roll),
            "moves": len(session.moves),
            "save": str(session.path) if session.path else None,
            "save_error": session.trouble or None,
            "error": f"{reply.error} {choices}".strip() or None,
        }
        for ending in filter(None, (each.get("ending") for each in (line, *line["events"]))):
            ending |= {"result": scored(ending["result"]), "told": ending["result"] == "told"}
        print(json.dumps(line), flush=True)

    _serve(controller, show, from_json, prompt="", acknowledge_quit=True)


def _as_data(options: list[Option]) -> list[dict[str, object]]:
    return [{k: v for k, v in to_builtins(o).items() if k not in ("step", "pick")} for o in options]


def _serve(
    controller: Controller,
    show: Callable[[Reply], None],
    hear: Callable[[Controller, str], Reply],
    prompt: str,
    acknowledge_quit: bool = False,
) -> None:
    told = controller.session.told
    show(Reply(_recap(told) if controller.session.moves else told))
    while True:
        try:
            line = input(prompt)
        except (EOFError, KeyboardInterrupt):
            return
        news = controller.poll()
        # The line was typed at options that a reload may have replaced.
        stale = news and not news.error and line.strip().lower() not in ("quit", "q")
        reply = news if news and stale else hear(controller, line)
        if reply.replaced:
            reply.events = controller.session.transcript
        if news and news.error:
            reply.events = [*news.events, *reply.events]
            reply.error = f"{news.error}\n{reply.error}".strip()
        if not reply.quit or acknowledge_quit:
            show(reply)
        ending = controller.view.ending
        if reply.quit or (prompt and ending and not ending.sealed and not controller.watching):
            return


def _recap(transcript: Sequence[Event]) -> list[Event]:
    """The title and the scene in hand."""
    scenes = [index for index, event in enumerate(transcript) if event.kind == "scene"]
    return [*transcript[:1], *transcript[scenes[-1] if scenes else 1 :]]
