"""How an action is written down, for programs and for saves, and how it is read back."""

import re
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from solo.engine import actions as a
from solo.engine.offers import AnyOffer, IllegalMove, every_way
from solo.text import clean, single_line, slug

_FIXED: dict[type[a.Action], str] = {
    a.Search: "search", a.Accept: "accept", a.Wait: "wait", a.CallScene: "call", a.Decline: "back",
    a.Connect: "connect", a.Accuse: "accuse", a.LetGo: "let-go", a.Reveal: "reveal",
    a.Hint: "hint", a.Mark: "mark", a.Ask: "ask", a.Roll: "roll", a.Note: "note", a.Try: "try",
    a.Prompt: "prompt", a.Write: "write", a.Speak: "speak", a.Amend: "own:edit",
    a.Close: "own:close", a.Reopen: "own:reopen", a.Remove: "own:remove", a.BringIn: "own:bring-in",
    a.Jump: "/jump", a.Give: "/give", a.Force: "/force", a.SetClock: "/time", a.SetLevel: "/set",
}  # fmt: skip
_KINDS: dict[str, type[a.Action]] = {word: kind for kind, word in _FIXED.items()} | {
    "clock": a.Begin, "relaxed": a.Begin, "do": a.Choose, "retry": a.Retry, "go": a.Go,
    "break-in": a.Go, "show": a.Show, "press-on": a.Press, "answer": a.Conclude, "enter": a.Enter,
}  # fmt: skip
# The pick with which a player confirms an action that cannot be taken back.
CONFIRMATIONS: dict[type[a.Action], str] = {a.Accuse: "rest", a.LetGo: "yes", a.Conclude: "yes"}


class Move(Struct, frozen=True, omit_defaults=True):
    """An action in writing: its id, the player's words if it takes any, and its picks."""

    option: str
    text: str = ""
    picks: tuple[str, ...] = ()


def id_of(action: a.Action) -> str:
    """It comes from names and never from positions, and leaves out the slots."""
    match action:
        case a.Begin(relaxed):
            return "relaxed" if relaxed else "clock"
        case a.Choose(choice, who, way):
            return _joined("do", who, choice, way=way)
        case a.Retry(way):
            return _joined("retry", way)
        case a.Go(place, breaking_in):
            return _joined("break-in" if breaking_in else "go", place)
        case a.Show(who):
            return _joined("show", who)
        case a.AskAbout(who):
            return _joined("ask", who)
        case a.Press(who):
            return _joined("press-on", who)
        case a.Conclude(question):
            return _joined("answer", question)
        case a.Enter(choice=choice, who=who):
            return _joined("enter", who, choice)
        case a.Add(kind=kind):
            return _joined("own", kind)
        case a.Tactic(name, target, way):
            return _joined(name, target, way=way)
        case a.Errand(name, target):
            return _joined(name, target)
    assert type(action) in _FIXED, f"Give {type(action).__name__} an id in engine/ids.py."
    return _FIXED[type(action)]


def kind_of(option: str) -> type[a.Action] | None:
    """What sort of action an id stands for, or None for a rulebook's own."""
    if option.startswith("ask:"):
        return a.AskAbout
    return _KINDS.get(re.split("[:~]", option)[0])


def id_of_pick(pick: str) -> str:
    return f"pick:{pick}"


def id_of_fold(title: str) -> str:
    return f"more:{slug(title)}"


def steps_of(action: a.Action) -> list[str]:
    """The ids that a program would send, one at a time, to make this move."""
    if isinstance(action, a.Enter):
        return [id_of(action), action.words]
    confirmation = [pick for kind, pick in CONFIRMATIONS.items() if isinstance(action, kind)]
    return [id_of(action), *map(id_of_pick, (*action.picks, *confirmation))]


def written(action: a.Action) -> Move:
    return Move(id_of(action), action.words if isinstance(action, a.Worded) else "", action.picks)


def read(move: Move, offers: Iterable[AnyOffer]) -> a.Action:
    """The action that a move stands for among these offers. It may have slots still to fill."""
    for offer in every_way(offers):
        action: a.Action = offer.action
        if id_of(action) == move.option:
            if isinstance(action, a.Worded):
                words = clean(move.text) if action.PASSAGE else single_line(move.text)
                action = replace(action, words=words)
            whole: a.Action = offer.fill(action, move.picks)[0]
            return whole
    raise IllegalMove(f'"{move.option}" is not on offer.')


def _joined(*names: str, way: str = "") -> str:
    return ":".join(filter(None, names)) + (f"~{way}" if way else "")
