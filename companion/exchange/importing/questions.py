"""One reading of one file: what had to be asked about it, and what its reader should be told."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from companion.rules.errors import Malformed, Refusal

_QUOTED_LENGTH = 40
_MISFITS_SHOWN = 5


class Remark(Refusal):
    """A sentence that refuses nothing. It has a refusal's shape so that it is translated in the same way."""


@dataclass(frozen=True, slots=True)
class Question:
    topic: str  # Also the flag that answers it on the command line.
    text: Refusal
    options: Mapping[str, Refusal | str]
    about: str = ""  # Where a topic can come up more than once, and each time has its own answer.
    default: str | None = None  # Where one answer is plainly the likeliest. It is still shown.

    @property
    def key(self) -> str:
        return f"{self.topic}:{self.about}" if self.about else self.topic


@dataclass(slots=True)
class Reading:
    answers: Mapping[str, str] = field(default_factory=dict)
    asked: dict[str, Question] = field(default_factory=dict)
    remarks: dict[str, Refusal] = field(default_factory=dict)
    misfits: list[Refusal] = field(default_factory=list)
    skipped: int = 0
    undated: bool = False  # Some game has no date but the one given as the answer to `date`, or else today.

    def answer_to(self, question: Question) -> str | None:
        given = self.answers.get(question.key) or self.answers.get(question.topic)
        return given if given in question.options else question.default

    def ask(self, question: Question) -> str:
        """With no answer, the first option stands in so that further questions come up. Nothing is stored."""
        self.asked.setdefault(question.key, question)
        return self.answer_to(question) or next(iter(question.options))

    @property
    def unanswered(self) -> list[Question]:
        return [question for question in self.asked.values() if self.answer_to(question) is None]

    def remark(self, remark: Refusal) -> None:
        self.remarks[str(remark)] = remark

    def skip(self, why: Refusal) -> None:
        self.skipped += 1
        self.remark(why)

    @contextmanager
    def one_game(self, where: Refusal | str) -> Iterator[None]:
        """Sets aside a game that cannot be read, so that the reader may choose to go on without it."""
        try:
            yield
        except Refusal as problem:
            self.misfits.append(located(where, problem))

    def settle_misfits(self, others: int) -> None:
        if not self.misfits:
            return
        if not others:
            raise self.misfits[0]
        text = Remark(
            "%(problem)s Games that cannot be read: %(count)s. Correct the file, or leave them out.",
            problem=self.misfits[0],
            count=len(self.misfits),
        )
        self.ask(Question("unfit", text, {"skip": Remark("Leave them out")}))
        self.skipped += len(self.misfits)
        for misfit in self.misfits[:_MISFITS_SHOWN]:
            self.remark(Remark("Left out. %(problem)s", problem=misfit))


def located(where: Refusal | str, problem: Refusal) -> Malformed:
    return Malformed("%(where)s: %(problem)s", where=where, problem=problem)


def quoted(value: object) -> str:
    """A piece of a file, fit to be shown in a message on a page or a terminal."""
    text = " ".join(str(value).split())
    shown = "".join(letter if letter.isprintable() else "?" for letter in text[:_QUOTED_LENGTH])
    return shown + "…" * (len(text) > _QUOTED_LENGTH)
