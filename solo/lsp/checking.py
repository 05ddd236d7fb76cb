"""Checks a text in the background: quickly when typing stops, and in full if it stays stopped."""

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE

import msgspec

from solo.lsp import problems
from solo.problems import Problem
from solo.text import clean

# Seconds without a change before each check.
QUICK_AFTER, FULL_AFTER = 0.3, 1.5


async def findings(path: Path, text: str, typing: bool) -> AsyncIterator[list[Problem]]:
    """Each list replaces the one before. Cancel it when the text changes."""
    await asyncio.sleep(QUICK_AFTER if typing else 0)
    quick = await asyncio.to_thread(problems.problems_in, path, text, full=False)
    if quick is None:
        return
    yield quick
    if problems.is_episode(path, text):
        await asyncio.sleep(FULL_AFTER if typing else 0)
        yield await _in_full(path, text)


async def _in_full(path: Path, text: str) -> list[Problem]:
    """It can take seconds, so it has a process of its own, which the next key press ends."""
    # With -P, nothing is imported from the folder that the editor happens to be in.
    command = sys.executable, "-P", "-m", problems.__name__
    child = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, stderr=PIPE)
    try:
        found, said = await child.communicate(msgspec.json.encode((str(path), clean(text))))
    finally:
        with suppress(ProcessLookupError):
            child.kill()
        await child.wait()
    if child.returncode:
        raise ChildProcessError(said.decode(errors="replace").strip().rpartition("\n")[2])
    return msgspec.json.decode(found, type=list[Problem])
