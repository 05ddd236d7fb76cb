"""Plays a game a line at a time, for people or for programs."""

import json
import sys
from collections.abc import Callable, Sequence

from msgspec import to_builtins

from solo.console.lines import option_line, status_lines, story
from solo.console.shell import shell_words
from solo.desk.desk import Desk, Reply
from solo.engine.events import Event
from solo.saves.shelf import name_for


def play_plain(desk: Desk) -> None:
    def show(reply: Reply) -> None:
        view = desk.view
        # A reload may have rewritten the scene in hand.
        again = _recap(desk.session.transcript)[1:] if reply.rewound and desk.watching else []
        blocks = [story([*again, *reply.events]), reply.error, desk.session.trouble]
        # After a mere look or a slip, the list would only be read out again.
        looked = reply.events and all(e.kind == "aside" for e in reply.events) and not reply.rewound
        if desk.asking or not (looked or reply.error or view.ending):
            options = [option_line(*pair) for pair in enumerate(desk.asking or view.options, 1)]
            stuck = ['The script has no way on from here. Type "undo" or "quit".']
            blocks.append("\n".join((status_lines(view) * (not desk.asking)) + (options or stuck)))
        print("\n\n".join(filter(None, blocks)), end="\n\n", flush=True)

    _serve(desk, show, desk.type, prompt="> " * sys.stdin.isatty())
    if desk.session.path and not desk.view.ending and not desk.session.trouble:
        print(f"Saved. To go on: solo resume {shell_words(name_for(desk.session.path))}")


def play_json(desk: Desk) -> None:
    def show(reply: Reply) -> None:
        session, view = desk.session, to_builtins(desk.view)
        choices = " / ".join(option.label for option in desk.asking)
        line = {
            **view,
            "text": story(reply.events),
            "events": to_builtins(reply.events),
            "asking": to_builtins(desk.asking),
            "moves": len(session.moves),
            "save": str(session.path) if session.path else None,
            "save_error": session.trouble or None,
            "error": f"{reply.error} {choices}".strip() or None,
        }
        print(json.dumps(line), flush=True)

    def answer(line: str) -> Reply:
        # A program counts along `options`, whatever question is open.
        numbered = {str(n): option.id for n, option in enumerate(desk.view.options, 1)}
        return desk.type(numbered.get(line.strip(), line))

    _serve(desk, show, answer, prompt="", acknowledge_quit=True)


def _serve(
    desk: Desk,
    show: Callable[[Reply], None],
    answer: Callable[[str], Reply],
    prompt: str,
    acknowledge_quit: bool = False,
) -> None:
    show(Reply(_recap(desk.session.transcript) if desk.session.moves else desk.session.transcript))
    while True:
        try:
            line = input(prompt)
        except (EOFError, KeyboardInterrupt):
            return
        news = desk.poll()
        # The line was typed at options that a reload may have replaced.
        stale = news and not news.error and line.strip().lower() not in ("quit", "q")
        reply = news if news and stale else answer(line)
        if news and news.error:
            reply.events = [*news.events, *reply.events]
            reply.error = f"{news.error}\n{reply.error}".strip()
        if not reply.quit or acknowledge_quit:
            show(reply)
        ending = desk.view.ending
        if reply.quit or (prompt and ending and not ending.sealed and not desk.watching):
            return


def _recap(transcript: Sequence[Event]) -> list[Event]:
    """The title and the scene in hand."""
    scenes = [index for index, event in enumerate(transcript) if event.kind == "scene"]
    return [*transcript[:1], *transcript[scenes[-1] if scenes else 1 :]]
