"""A small sound case for tests to break, and ways to check and play it."""

from textwrap import dedent

from solo.workbench.check import check_episode
from tests.support import load

CASE = """\
# The Ledger
hours: 3
oracle: off

## Suspect: Ann
- Ask Ann
  She was at home.
  clue: Alibi

## Suspect: Bob

## Place: Office
with: Ann, Bob
- Look at the desk
  clue: Ink

## Place: Bank
about: the money
- Ask the teller
  roll: fast talking
  success: He tells.
    clue: Slip
  failure: He will call.

## Clue: Ink
Green.

## Clue: Slip
late: 1 hour
Signed in green.

## Deduction: Same pen
about: Ann
from: Ink, Slip
One pen wrote both.

## Claim: Alibi
by: Ann
broken by: Slip
At home all day.

## Challenge: Whose hand?
answered by: Same pen

## Challenge: What lie?
answered by: Alibi

## Cut: One
guilty: Ann
"""


def edited(*swaps, more="", text=CASE):
    for old, new in zip(swaps[::2], swaps[1::2], strict=True):
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return f"{text}\n{dedent(more)}"


def found(text):
    """Each problem as its kind, the line that it points at, and its message."""
    lines = dedent(text).split("\n")
    return [
        ("warning" if p.warning else "error", lines[p.line - 1].strip(), p.message)
        for p in check_episode(load(text), "episode.md").problems
    ]
