"""A lesson in a class: the teacher's side of the vote, and a student's page while it lasts."""

import streamlit as st

from w2v_core.lessons.lesson import Lesson
from w2v_ui.classroom import desk, live, school, screens
from w2v_ui.classroom.question import Question, Stage
from w2v_ui.classroom.room import Member, Room
from w2v_ui.lessons import stages

STEPS = {
    Stage.DISCUSSING: "Discuss",
    Stage.VOTING: "Vote again",
    Stage.SHOWN: "Show the tally",
    Stage.REVEALED: "Reveal",
}


def takes_over(name: str, lesson: Lesson) -> bool:
    """Draw the lesson and return True, unless this visitor is to work through it alone."""
    member = school.this_browser()
    if member is None or member.room is None:
        return False
    question = member.room.asked(name)
    if question and question.stage is Stage.REVEALED:
        _revealed(member, member.room, question)
    elif member.teaches:
        _put_to_the_class(member.room, name, lesson, question)
    elif name == member.held_lesson:
        _wait_for_the_reveal(lesson)
    else:
        return False
    return True


def _put_to_the_class(room: Room, name: str, lesson: Lesson, question: Question | None) -> None:
    lesson = question.lesson if question else lesson  # its file may have been edited since
    st.subheader(lesson.question, anchor=False)
    # Once the class is asked, the tally has the picture's room, to be read from the back.
    words, *preview, invitation = st.columns([15, 5] if question else [9, 6, 5], gap="medium")
    with words:
        with st.container(border=True):
            if question:
                live.part("tally")
            else:
                live.still(screens.tally(Question(0, name, lesson)), "class_choices")
            with st.container(horizontal=True, gap="xsmall"):
                if question:
                    _steps(room, question)
                else:
                    _offer(room, name, lesson)
        st.markdown(lesson.introduction)
    with invitation:
        desk.invitation(room)
    with preview[0] if preview else words:
        stages.preview(lesson)


def _offer(room: Room, name: str, lesson: Lesson) -> None:
    st.button(
        "Ask the class", key="class_ask", type="primary", on_click=room.ask, args=(name, lesson)
    )
    st.button("Skip the vote", type="tertiary", on_click=room.reveal_at_once, args=(name, lesson))


def _steps(room: Room, question: Question) -> None:
    """Each button keeps its place, so that a double click cannot take two steps."""
    possible = [stage for stage in STEPS if question.can_move_to(stage)]
    for stage, label in STEPS.items():
        st.button(
            label,
            key=f"class_{stage}",
            type="primary" if [stage] == possible[:1] else "secondary",
            disabled=stage not in possible,
            on_click=room.move_to,
            args=(stage,),
        )


def _wait_for_the_reveal(lesson: Lesson) -> None:
    words, preview = st.columns([1, 1], gap="large")
    with words:
        st.subheader(lesson.question, anchor=False)
        st.markdown(lesson.introduction)
        st.info("Your class votes on this one. The experiment runs when the teacher reveals it.")
    with preview:
        stages.preview(lesson)


def _revealed(member: Member, room: Room, question: Question) -> None:
    name, lesson = question.name, question.lesson
    st.subheader(lesson.question, anchor=False)
    if any(question.rounds):
        live.still(screens.tally(question, member), "class_result")
    stages.experiment(name, lesson, question.last_vote(member), alone=False)
    if member.teaches:
        st.button(
            "Ask the class again",
            key="class_ask",
            type="tertiary",
            on_click=room.ask,
            args=(name, lesson),
        )
