"""The logic of a case, with none of its prose. Every name here is an id."""

from typing import Literal

from msgspec import Struct

Result = Literal["solved", "partial", "failed"]

VERDICTS: dict[str, Result] = {
    "conviction": "solved",
    "plea": "partial",
    "lucky-guess": "partial",
    "wrong-person": "failed",
    "let-go": "failed",
}

# The id of the question that names a culprit, and the prefix of every other's.
WHO, ASKED = "who", "q-"


class Deduction(Struct, frozen=True):
    routes: tuple[tuple[str, str], ...]
    clears: tuple[str, ...] = ()


class Claim(Struct, frozen=True):
    broken_by: tuple[str, ...]
    liar: str = ""


class Challenge(Struct, frozen=True):
    id: str
    answered_by: tuple[str, ...]
    against: tuple[str, ...] = ()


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

    @property
    def truth(self) -> tuple[str, ...]:
        """The right answer to each question, in order."""
        return tuple(question.answer for question in self.questions)

    @property
    def culprit(self) -> str:
        return next((q.answer for q in self.questions if q.id == WHO), "")

    def challenges_for(self, answers: tuple[str, ...]) -> list[Challenge]:
        """What the defense asks. It depends on who is named, never on who did it."""
        return [c for c in self.challenges if not c.against or set(c.against) & set(answers)]
