"""The commands, as the help screens list them."""

COMMANDS = (
    ("3, or a few words of an option", "take that option"),
    ("go PLACE", "follow a lead"),
    ("look (l), examine (x) THING", "look again, at no cost"),
    ("search", "search the place"),
    ("talk to X, ask X about Y", "question someone"),
    ("show X to Y", "put evidence in front of someone"),
    ("connect X and Y", "put two notebook entries together"),
    ("accuse X", "name the culprit, then meet the defense"),
    ("notes, inventory (i), sheet, map", "your notebook, pockets, hero and leads"),
    ("mark X as lying", "or as prime suspect, in the clear, unmarked"),
    ("hint", "a nudge; ask again for a plainer one"),
    ("wait (z), again (g), back, undo", "wait, repeat, leave a menu, take a move back"),
    ("? Is the door open, likely", "ask the oracle: long shot, doubtful, even, likely, safe bet"),
    ("try ..., roll 2d6, note ...", "go off the script"),
    ("reveal", "after an unsolved ending, show the answer"),
    ("help, quit", "this list; save and leave"),
)
