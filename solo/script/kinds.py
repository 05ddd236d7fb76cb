"""Every heading and field that the format has under any rulebook."""

from solo.case.model import VERDICTS
from solo.script.fields import Field, Fields, Vocabulary, spoken

MOMENTS = ("street", "precinct", "indoors", "stakeout", "chase", "fight", "interrogation")
WAIVERS = ("no reasoning", "single clue", "filler", "tell")

HEADER: Fields = {
    "rules": Field("text"),
    "hero": Field("text"),
    "order": Field("number"),
    "start": Field("scene"),
    "clock": Field("text", "9:00 am"),
    "hours": Field("text"),
    "guilty": Field("person"),
    "oracle": Field("yesno", True),
    "waive": Field("choices", choices=WAIVERS),
}

_STAGE: Fields = {
    "with": Field("people"),
    "setting": Field("choice", choices=MOMENTS),
    "oracle": Field("text"),
    "at": Field("text"),
}
CONTEST: Fields = {**_STAGE, "known-as": Field("text")}
_BEAT: Fields = {**_STAGE, "when": Field("condition", False)}

SCENES: dict[str, Fields] = {
    "scene": _STAGE,
    "place": {
        **_STAGE,
        "called": Field("text"),
        "lead": Field("text"),
        "about": Field("list"),
        "takes": Field("minutes", 30),
        "opens": Field("condition", True),
        "closes": Field("time"),
        "closed": Field("condition", False),
        "warrant": Field("minutes"),
        "again": Field("passage"),
    },
    "beat": {**_BEAT, "when": Field("condition", False, required=True)},
    "act": _BEAT,
    "event": {
        "moment": Field("choices", ("street",), choices=MOMENTS),
        "mood": Field("choice", choices=("good", "bad")),
        "when": Field("condition", True),
    },
    "ending": {
        "result": Field("choice", choices=("solved", "partial", "failed")),
        "verdict": Field("choices", choices=tuple(map(spoken, VERDICTS))),
        "when": Field("condition", True),
    },
}

_PERSON: Fields = {
    "aka": Field("list"),
    "called": Field("text"),
    "role": Field("text", ""),
    "away": Field("condition", False),
    "shrug": Field("passage"),
}

PEOPLE: dict[str, Fields] = {
    "suspect": {**_PERSON, "cornered": Field("outcome"), "wrongly-accused": Field("passage")},
    "witness": _PERSON,
    "cast": _PERSON,
}

_ENTRY: Fields = {"about": Field("list"), "aka": Field("list"), "only": Field("condition", True)}
_FOUND: Fields = {**_ENTRY, "item": Field("yesno", False), "late": Field("text")}

ENTRIES: dict[str, Fields] = {
    "clue": {**_FOUND, "phoned": Field("passage")},
    "claim": {
        **_FOUND,
        "phoned": Field("passage"),
        "by": Field("person", ""),
        "broken-by": Field("entries"),
        "broken": Field("passage"),
    },
    "deduction": {**_ENTRY, "from": Field("pair", required=True), "clears": Field("list")},
}

CASE: dict[str, Fields] = {
    "challenge": {
        "against": Field("list"),
        "answered-by": Field("entries"),
        "met": Field("passage"),
        "unmet": Field("passage"),
    },
    "question": {
        "choices": Field("list", required=True),
        "answer": Field("text", required=True),
        "cornered": Field("outcome"),
        "wrong-answer": Field("passage"),
    },
    "hunch": {"from": Field("pair", required=True), "only": Field("condition", True)},
    "cut": {"guilty": Field("person")},
}

# The library reads what stands under these.
CARRIED = ("table", "hero", "partner")

CHOICE: Fields = {
    "if": Field("condition", True),
    "once": Field("yesno"),
    "takes": Field("minutes", 0),
    "about": Field("list"),
    "risk": Field("text", ""),
    "shown": Field("entries"),
}

BLOCKS = ("if", "else-if", "else", "success", "failure", "notice")
EFFECTS = (
    "roll", "go", "clue", "set", "unset", "count", "time", "meet", "arrest", "bonus", "setback",
    "tip", "call", "outcome",
)  # fmt: skip


def kinds(vocabulary: Vocabulary) -> dict[str, Fields]:
    people = {kind: {**fields, **vocabulary.person} for kind, fields in PEOPLE.items()}
    contests = {kind: {**CONTEST, **fields} for kind, fields in vocabulary.scenes.items()}
    return SCENES | contests | people | ENTRIES | CASE
