"""A class and its members. Pages change it from their threads, and phones from the event loop."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from w2v_core.lessons.lesson import Lesson
from w2v_ui.classroom.lead import Lead
from w2v_ui.classroom.question import Question, Stage

LOCK = threading.RLock()


@dataclass(eq=False)
class Member:
    """One browser, with all its tabs. It has a cookie and no name."""

    may_teach: bool = False
    room: "Room | None" = None
    taught: "Room | None" = None  # the last class that it ended, for the tallies
    hid: str = ""  # the moment of a question that it put away
    left_lead: Lead | None = None  # that it no longer follows
    tabs: set[Callable[[], None]] = field(default_factory=set)  # each call wakes an open tab

    @property
    def teaches(self) -> bool:
        return self.room is not None and self in self.room.teachers

    @property
    def lead(self) -> Lead | None:
        """What this student is following, if anything."""
        lead = self.room.lead if self.room and not self.teaches else None
        return None if lead is self.left_lead else lead

    @property
    def held_lesson(self) -> str:
        """The one that this student may not run alone, as the teacher has yet to reveal it."""
        room, lead = self.room, self.lead
        if room and room.question and room.is_deciding(room.question.name):
            return room.question.name
        return lead.place.lesson if room and lead and not room.asked(lead.place.lesson) else ""

    def wake(self) -> None:
        for wake in list(self.tabs):
            wake()

    def move_to(self, room: "Room | None") -> None:
        """Votes stay where they were cast, so leaving and joining again gives no second one."""
        with LOCK:
            before, self.room = self.room, room
            if before is not room:
                self.hid = ""
            for changed in filter(None, (before, room)):
                changed.note_presence(self)
        self.wake()


@dataclass(eq=False)
class Room:
    code: str
    teachers: set[Member] = field(default_factory=set)
    present: set[Member] = field(default_factory=set)  # with a tab open just now
    questions: list[Question] = field(default_factory=list)
    question: Question | None = None  # on the phones
    lead: Lead | None = None
    ended: bool = False

    @property
    def students(self) -> set[Member]:
        with LOCK:
            return self.present - self.teachers

    @contextmanager
    def changing(self) -> Iterator[None]:
        """For a change that everybody must hear of."""
        with LOCK:
            yield
            for member in self.present:
                member.wake()

    def note_presence(self, member: Member) -> None:
        with LOCK:
            is_here = member.tabs and member.room is self
            (self.present.add if is_here else self.present.discard)(member)
            self._wake_teachers()

    def ask(self, name: str, lesson: Lesson) -> None:
        with self.changing():
            if not self.is_deciding(name):
                self.question = Question(len(self.questions) + 1, name, lesson)
                self.questions.append(self.question)

    def reveal_at_once(self, name: str, lesson: Lesson) -> None:
        with LOCK:
            self.ask(name, lesson)
            self.move_to(Stage.REVEALED)

    def is_deciding(self, name: str) -> bool:
        """Whether this lesson is on the phones, with its answer still to be revealed."""
        question = self.question
        return bool(question and question.name == name and question.stage is not Stage.REVEALED)

    def asked(self, name: str) -> Question | None:
        """This lesson's question, if it is on the phones or was taken to its end."""
        last = next((q for q in reversed(self.questions) if q.name == name), None)
        return last if last and (last is self.question or last.stage is Stage.REVEALED) else None

    def vote(self, member: Member, moment: str, choice: int) -> None:
        with LOCK:
            if self.question and not member.teaches:
                self.question.vote(member, moment, choice)
                self._wake_teachers()

    def move_to(self, stage: Stage) -> None:
        with self.changing():
            if self.question:
                self.question.move_to(stage)

    def withdraw(self) -> None:
        """Take the question off the phones. Its votes stay in the tallies."""
        with self.changing():
            self.question = None

    def set_lead(self, lead: Lead | None) -> None:
        """Also for when the same lead has moved."""
        with self.changing():
            self.lead = lead
            question = self.question
            is_over = question and question.stage is Stage.REVEALED
            if lead and question and is_over and lead.place.lesson != question.name:
                self.question = None  # it would cover what they are to follow

    def end(self) -> None:
        with self.changing():
            self.ended, self.question, self.lead = True, None, None
            for teacher in self.teachers:
                if teacher.room is self:
                    teacher.room, teacher.taught = None, self

    def _wake_teachers(self) -> None:
        for teacher in self.teachers:
            teacher.wake()
