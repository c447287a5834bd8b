"""One question put to a class: vote, discuss, vote again, show both rounds, reveal."""

import csv
import io
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from w2v_core.formats.tables import as_text
from w2v_core.lessons.lesson import Lesson


class Stage(StrEnum):
    VOTING = "voting"
    DISCUSSING = "discussing"  # the round is over, and its tally is still hidden
    SHOWN = "shown"
    REVEALED = "revealed"


@dataclass(eq=False)
class Question:
    number: int  # from 1, in the order of asking
    name: str  # the lesson's, as in a link
    lesson: Lesson
    rounds: list[dict[Hashable, int]] = field(default_factory=lambda: [{}])  # each voter's choice
    stage: Stage = Stage.VOTING

    @property
    def moment(self) -> str:
        """Sent with every vote, so that one which arrives late never counts for the next round."""
        return f"{self.number}.{len(self.rounds)} {self.stage}"

    def vote(self, voter: Hashable, moment: str, choice: int) -> None:
        """A later vote in the same round replaces the earlier one."""
        is_open = self.stage is Stage.VOTING and moment == self.moment
        if is_open and 0 <= choice < len(self.lesson.choices):
            self.rounds[-1][voter] = choice

    def last_vote(self, voter: Hashable) -> int | None:
        return next((votes[voter] for votes in reversed(self.rounds) if voter in votes), None)

    def tallies(self) -> list[list[int]]:
        """For each round, the number of votes for each choice."""
        cast = [list(votes.values()) for votes in self.rounds]
        return [[votes.count(n) for n in range(len(self.lesson.choices))] for votes in cast]

    def can_move_to(self, stage: Stage) -> bool:
        if self.stage is Stage.REVEALED:
            return False
        if stage is Stage.VOTING:
            return len(self.rounds) == 1
        if stage is Stage.DISCUSSING:
            return self.stage is Stage.VOTING and len(self.rounds) == 1
        return stage is not self.stage

    def move_to(self, stage: Stage) -> None:
        """Moving to VOTING opens the second round. A double click does nothing more."""
        if self.can_move_to(stage):
            self.stage = stage
            if stage is Stage.VOTING:
                self.rounds.append({})


def spreadsheet(questions: Sequence[Question]) -> bytes:
    """A row for each choice in each round. It holds counts, and nothing about any voter."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["number", "lesson", "question", "round", "choice", "is_answer", "votes"])
    for question in (question for question in questions if any(question.rounds)):
        lesson = question.lesson
        about = question.number, as_text(question.name), as_text(lesson.question)
        for number, tally in enumerate(question.tallies(), 1):
            for n, (choice, votes) in enumerate(zip(lesson.choices, tally, strict=True)):
                writer.writerow([*about, number, as_text(choice), int(n == lesson.answer), votes])
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents
