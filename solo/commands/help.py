"""The commands, as the help screens list them."""

COMMANDS = (
    ("3, or your own words", 'take an option; join commands with "then"'),
    ("go PLACE", "follow a lead"),
    ("look (l), examine (x) THING", "look again, at no cost"),
    ("search", "search the place"),
    ("talk to X, ask X about Y", "question someone"),
    ("show X to Y", "put evidence in front of someone"),
    ("press 2, contradict 2 with X", "go into a statement, or put evidence against it"),
    ("answer 1 WORD, WORD", "complete a question's sentence"),
    ("questions, chart", "your open questions; who was where"),
    ("dial 555-0100, enter 12-34", "type a number or a word that you have read"),
    ("connect X and Y", "put two notebook entries together"),
    (
        "pull X's record, trace X",
        'favors; also "send X to the lab", "ask my informer about X"',
    ),
    ("accuse X", "name the culprit, then meet the defense"),
    ("notes, inventory (i), sheet, map", "your notebook, pockets, hero and leads"),
    ("mark X as lying", "or as prime suspect, in the clear, unmarked"),
    ("hint", "a nudge; ask again for a plainer one"),
    ("wait (z), again (g), back, undo", "wait, repeat, leave a menu, take a move back"),
    ("? Is the door open, likely", "ask the oracle: long shot, doubtful, even, likely, safe bet"),
    ("try ..., roll 2d6, note ...", "go off the script"),
    ("own dice, own dice off", 'roll real dice for your hero; "rest" lets the game finish a move'),
    ("reveal", "after an unsolved ending, show the answer"),
    ("help, quit", "this list; save and leave"),
)
