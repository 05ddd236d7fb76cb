"""Small episodes with a cursor in them."""

from solo.lsp.index import Index

CURSOR = "‸"

# One of each way to name something, with prose that repeats the names.
TANGLE = """\
# The Tangle
guilty: Vera
start: the front, and back
hours: 5

## Place: The Front, and Back
aka: shop
with: Vera Lang and Doc
oracle: Rain
Vera Lang, Doc and the salt are here. {if met vera and not has Salt and pepper: Vera | Doc} nods.
{name: Vera Lang} waits, {count: heat} times. <!-- {if met Vera: x} -->
{if has Pepper or
  (heat > 1): 😀 Pepper.} {if has pepper: Pepper again.} {table: Whiffs}

- Look for salt
  clue: Salt and pepper
  set: looked, wet
  count: Heat +1
- Look for pepper
  if: looked and not wet
  A jar of it.
  clue: Pepper
  unset: wet
- Ask Doc about Vera
  Doc: Vera: a closed book.
  clue: Her story
- Force the door
  roll: stakeout
  success: The Cellar
  failure: go: THE CELLAR!

## Scene: The Cellar
win: The jar is whole
go: back

## Event: Rain
It rains.

## Stake: The jar is whole
lost if: seen the cellar and not won The jar is whole

## Suspect: Vera Lang
aka: the widow
goes: The Front, and Back if cut Second

## Suspect: Doc Pym

- About her
  asked: the widow, shop
  **Pym:** Ask her.

## Account: Her story
by: Lang
- I was out. {if guilty Doc: Truly.}
  name: Vera out
  chart: shop, 9:00 pm
  broken by: Pepper,
    Salt and pepper

## Clue: Salt and pepper
about: Vera, Vera's cat
chart: Vera, Vera's flat, 8:00 pm
things: jar

## Deduction: She was in
from: Salt and pepper, Pepper + Vera out
ask: Who was in?
says: Vera says [{if guilty Vera: Vera | Doc}] was at [the front, and back].
near: Pym, shop
  Pym, shop.
clears: Doc

## Table: Whiffs
- Pepper, says {name: Doc Pym}
- Salt

## Table: Shrugs, in The Cellar
- The Cellar is quiet.

## Cut: Second
guilty: Doc Pym

### Clue: salt and pepper
only: cut second
"""


def at_cursor(text):
    return Index(text.replace(CURSOR, "")), text.index(CURSOR)


def cursor_in(text, marked):
    """The index, and the offset of the cursor in the first piece of text that reads so."""
    return Index(text), text.index(marked.replace(CURSOR, "")) + marked.index(CURSOR)
