"""The logic of a case, with none of its prose. Every name here is an id."""

import re
from collections.abc import Sequence
from typing import Literal, get_args

from msgspec import Struct

from solo.text import capital

# A story that is only "told" had nothing to solve.
Result = Literal["solved", "partial", "failed", "told"]
RESULTS: tuple[Result, ...] = get_args(Result)


def scored(result: str) -> str:
    """A result as JSON and playtests give it, which know no `told`."""
    return "partial" if result == "told" else result


VERDICTS: dict[str, Result] = {
    "conviction": "solved",
    "plea": "partial",
    "lucky-guess": "partial",
    "got-away": "partial",
    "wrong-person": "failed",
    "let-go": "failed",
}

# The id of the question that names a culprit, and the prefix of every other's.
WHO, ASKED = "who", "q-"

_AFTER_ARTICLE = re.compile(r"(?i)(\b(the|an?|his|her|their)|['’]s) $")


# A choice is a word that one sentence offers by itself, and that the player need not have met.
WordKind = Literal["person", "place", "time", "thing", "choice"]
Route = tuple[str, ...]


class Word(Struct, frozen=True):
    kind: WordKind
    id: str
    label: str


class Frame(Struct, frozen=True):
    """A sentence as the player sees it. `pieces` stand around the blanks."""

    pieces: tuple[str, ...]
    kinds: tuple[WordKind, ...]
    choices: tuple[Word, ...] = ()

    def reading(self, labels: Sequence[str] = ()) -> str:
        """The sentence with its first blanks filled, and the kind of each of the rest."""
        words = [*self.fitted(labels), *(f"[{kind}]" for kind in self.kinds[len(labels) :]), ""]
        return "".join(piece + word for piece, word in zip(self.pieces, words, strict=True))

    def fitted(self, labels: Sequence[str]) -> list[str]:
        """Each word with the capital and the article that suit its place."""
        words = []
        for index, (before, label) in enumerate(zip(self.pieces, labels, strict=False)):
            if _AFTER_ARTICLE.search(before):
                words.append(re.sub(r"(?i)^(the|an?) ", "", label))
            elif before.rstrip().endswith((".", "!", "?")) or not (index or before):
                words.append(capital(label))
            else:
                words.append(re.sub("^The ", "the ", label))
        return words


class Sentence(Struct, frozen=True):
    """`answers` is every right filling, the author's first."""

    frame: Frame
    answers: tuple[tuple[str, ...], ...]


class Deduction(Struct, frozen=True):
    """It answers `inquiry`. A route fails once it has a broken claim of those it `rests_on`.

    `near` are the fillings that get a reply, with "" for any word. It is `on_trust` if it falls
    once every claim that can be broken has been.
    """

    routes: tuple[Route, ...]
    clears: tuple[str, ...] = ()
    inquiry: str = ""
    sentence: Sentence | None = None
    near: tuple[tuple[str, ...], ...] = ()
    rests_on: frozenset[str] = frozenset()
    on_trust: bool = False


class Inquiry(Struct, frozen=True):
    """A question on the board. Its deductions share a sentence, and all but one are mistaken."""

    text: str
    deductions: tuple[str, ...]


class Claim(Struct, frozen=True):
    broken_by: tuple[str, ...]
    liar: str = ""
    account: str = ""


class Challenge(Struct, frozen=True):
    id: str
    answered_by: tuple[str, ...]
    against: tuple[str, ...] = ()
    sentence: Sentence | None = None


class Question(Struct, frozen=True):
    id: str
    text: str
    choices: dict[str, str]
    answer: str


class Case(Struct, frozen=True):
    deductions: dict[str, Deduction]
    claims: dict[str, Claim]
    challenges: tuple[Challenge, ...]
    questions: tuple[Question, ...]
    inquiries: dict[str, Inquiry] = {}
    # The statements of each account.
    accounts: dict[str, tuple[str, ...]] = {}

    @property
    def truth(self) -> tuple[str, ...]:
        """The right answer to each question, in order."""
        return tuple(question.answer for question in self.questions)

    @property
    def culprit(self) -> str:
        return next((q.answer for q in self.questions if q.id == WHO), "")

    def with_statements(self, entry: str) -> tuple[str, ...]:
        """An entry and, if it is an account, each of its statements."""
        return entry, *self.accounts.get(entry, ())

    def challenges_for(self, answers: tuple[str, ...]) -> list[Challenge]:
        """What the defense asks. It depends on who is named, never on who did it."""
        return [c for c in self.challenges if not c.against or set(c.against) & set(answers)]
