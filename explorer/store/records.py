"""What is kept about a learner. The export file holds these same records, so their fields are a format."""

from datetime import UTC, datetime
from enum import IntEnum
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, AwareDatetime, BaseModel, BeforeValidator, ConfigDict, Field

_MOST_LABELS = 4000
OUTDATED_RULES = "outdated"

type Many[Item] = Annotated[list[Item], Field(fail_fast=True)]
"""A damaged file could otherwise make millions of errors, and fill the memory with them."""
_Index = Annotated[int, Field(ge=0, lt=2**31)]
Id = Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9-]*$", max_length=64)]
Uid = Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]
Share = Annotated[float, Field(ge=0, le=1)]
Moment = Annotated[
    AwareDatetime,
    Field(ge=datetime(1970, 1, 1, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC)),
    AfterValidator(lambda moment: moment.astimezone(UTC)),
]
Entered = Many[str]
"""One part's answer, exactly as its fields held it."""


def _few(labels: Any) -> Any:
    if isinstance(labels, dict) and len(labels) > _MOST_LABELS:
        raise ValueError(f"a board has {_MOST_LABELS:,} labels at most")
    return labels


class Standing(IntEnum):
    OPENED = 0
    TRIED = 10
    SELF_ASSESSED = 20
    """Handed in, with no part that the server grades."""
    SOLVED = 30
    MASTERED = 40
    """Full marks on a fresh question, at the first attempt, without a hint."""


class Record(BaseModel):
    model_config = ConfigDict(frozen=True)


class Statement(Record):
    """The question as it was put, in Markdown, so that attempts keep their meaning after it is edited."""

    title: str
    question: str
    map: Many[str]
    labels: Annotated[dict[str, tuple[_Index, _Index]], BeforeValidator(_few)]
    asks: Many[str]


class Mark(Record):
    credit: Share | None
    """None where the student is the judge."""
    read: str
    """How the answer was understood. Like the feedback it is Markdown, and holds nothing typed."""
    feedback: Many[str] = []
    misconceptions: Many[str] = []


class Attempt(Record):
    at: Moment
    entered: Many[Entered]
    marks: Many[Mark]
    score: Share | None


class Aid(Record):
    """Something that the student asked to see."""

    at: Moment
    kind: Literal["hint", "solution"]
    unsent: Many[Entered] = []
    """By part, any free text that was written but not handed in when the solution was asked for."""


class Draw(Record):
    """What identifies a variant, beside its seed. Rewording the exercise changes none of it."""

    offset: int
    """How many numbers of the seed's random stream the rejected draws consumed."""
    content_hash: str
    """Of the drawn values, the order of the options, and the parts' types."""
    numbers: dict[str, float]
    """The numbers that the question shows, by the formula or variable that gave each."""
    boards: dict[str, str]
    """A hash of what each board shows, by its part's index, or "question"."""
    options: list[list[str]]
    """By part, a hash of each option's text. It detects options that the author has reordered."""


class Sheet(Record):
    """One variant of an exercise in one learner's hands, and all that they did with it."""

    uid: Uid
    exercise: Id
    opened_at: Moment
    statement: Statement
    attempts: Many[Attempt] = []
    aids: Many[Aid] = []
    self_assessment: Many[str] = []
    """The points of the checklist that the student says they made."""
    assessed_at: Moment | None = Field(default=None, exclude_if=lambda moment: moment is None)
    """When `self_assessment` was last changed."""
    is_repeat: bool = False
    """The student had worked on this very question shortly before."""
    is_imported: bool = Field(default=False, exclude=True)
    seed: int | None = Field(default=None, exclude=True)
    fingerprint: str | None = Field(default=None, exclude=True)
    """It starts with a hash of the question as worded, and serves only to avoid repeats."""
    draw: Draw | None = Field(default=None, exclude=True)
    """None if the sheet was imported, or stored in database format 1 or 2."""
    rules_hash: str | None = Field(default=None, exclude=True)
    """Of the grading rules that marked the attempts; OUTDATED_RULES if those differed; None if unknown."""

    @property
    def events(self) -> list[Attempt | Aid]:
        events: list[Attempt | Aid] = [*self.attempts, *self.aids]
        return sorted(events, key=lambda event: event.at)

    @property
    def hints_taken(self) -> int:
        return sum(aid.kind == "hint" for aid in self.aids)

    @property
    def gave_up(self) -> bool:
        return any(aid.kind == "solution" for aid in self.aids)

    @property
    def score(self) -> float | None:
        return max((attempt.score for attempt in self.attempts if attempt.score is not None), default=None)

    @property
    def standing(self) -> Standing:
        if self.score == 1:
            had_help = len(self.attempts) > 1 or self.aids or self.is_repeat
            return Standing.SOLVED if had_help else Standing.MASTERED
        if self.attempts and self.score is None:
            return Standing.SELF_ASSESSED
        return Standing.TRIED if self.events else Standing.OPENED

    @property
    def is_finished(self) -> bool:
        return self.gave_up or self.standing > Standing.TRIED


class Best(Record):
    """The best of a learner's sheets for one exercise."""

    standing: Standing
    score: Share | None
    is_imported: bool


class Visit(Record):
    lesson: Id
    at: Moment


class Guess(Record):
    """An answer to a lesson's prediction. It counts for as long as the question keeps this fingerprint."""

    prediction: Id
    fingerprint: Id
    at: Moment
    entered: Entered


class Review(Record):
    card: Id
    at: Moment
    rating: Annotated[int, Field(ge=1, le=4)]
    is_imported: bool = Field(default=False, exclude=True)


class Retraction(Record):
    """A review that was undone, or a guess that was withdrawn, which no import may bring back."""

    kind: Literal["review", "guess"]
    subject: Id
    """The card or the prediction."""
    at: Moment
    """The time of the review or the guess itself."""


class CardVersion(Record):
    card: str
    content_hash: str
    modified_at: datetime


class Schedule(Record):
    """What a card's reviews add up to. It can always be rebuilt from them."""

    card: Id
    reviews: int
    memory: dict[str, str | int | float | None]
