"""The parts of a page that change without a rerun, as HTML. assets/classroom.js shows them.

A member is sent only what it may see: no tally before it is shown, no answer before the reveal.
"""

import functools
from html import escape
from string import ascii_uppercase

import pyromark

from w2v_ui.classroom.question import Question, Stage
from w2v_ui.classroom.room import Member, Room

ROUNDS = ("First vote", "Second vote")


def parts(member: Member) -> dict[str, str]:
    room = member.room
    if room is None:
        return {}
    if not member.teaches:
        return {"overlay": _student(member, room)}
    here = f"{len(room.students)} here"
    news = [f"Class {room.code}", here, *["following you"] * bool(room.lead)]
    drawn = {"here": f"<p class=here>{here}</p>"}
    if question := room.question:
        drawn["tally"] = tally(question) + _turnout(question, room)
        news += ["a question is open"] * (question.stage is not Stage.REVEALED)
    return drawn | {"overlay": f"<p class=status>{' · '.join(news)}</p>"}


def tally(question: Question, voter: Member | None = None) -> str:
    """The choices and, once they are shown, the rounds side by side."""
    is_shown = question.stage in (Stage.SHOWN, Stage.REVEALED) and any(question.rounds)
    shown = question.tallies() if is_shown else []
    heads = "".join(
        f"<th>{title} <small>({sum(counts)})</small></th>"
        for title, counts in zip(ROUNDS, shown, strict=False)
    )
    rows = [f"<tr><td></td>{heads}</tr>"] if shown else []
    for n in range(len(question.lesson.choices)):
        is_answer = question.stage is Stage.REVEALED and n == question.lesson.answer
        cells = "".join(
            _count(counts[n], sum(counts), is_mine=votes.get(voter) == n)
            for counts, votes in zip(shown, question.rounds, strict=False)
        )
        choice = _choice(question, n, tick=is_answer)
        rows.append(f"<tr{' class=answer' * is_answer}><th scope=row>{choice}</th>{cells}</tr>")
    return f"<table class=tally>{''.join(rows)}</table>"


def _count(votes: int, total: int, is_mine: bool) -> str:
    share = f"{votes / max(total, 1):.0%}"
    mine = " <b>you</b>" * is_mine
    return f'<td><span class=count style="--share: {share}">{share} <small>({votes})</small>{mine}'


def _turnout(question: Question, room: Room) -> str:
    if question.stage in (Stage.SHOWN, Stage.REVEALED):
        return ""
    voters = question.rounds[-1].keys()
    # A phone that has voted and gone to sleep still counts.
    count = f"<b>{len(voters)} of {len(room.students | voters)}</b>"
    state = "have answered" if question.stage is Stage.VOTING else "answered. Now discuss"
    return f"<p class=turnout>{ROUNDS[len(question.rounds) - 1]}: {count} {state}</p>"


def _student(member: Member, room: Room) -> str:
    question, lead = room.question, member.lead
    if room.ended:
        return _bar("The class has ended.", _button("leave", "Close"))
    if question and member.hid != question.moment:
        return _sheet(question, member)
    buttons = _button("show", "Back to the question") * bool(
        question and question.stage is not Stage.REVEALED
    )
    if lead:
        words = "Following the teacher. Your work is kept."
        if lead.place.withheld:
            words += " You get the teacher's settings, but not their file."
        return _bar(words, buttons + _button("unfollow", "Stop"))
    buttons += _button("follow", "Follow the teacher") * bool(room.lead)
    return _bar(f"You are in class {room.code}.", buttons or _button("leave", "Leave"))


def _sheet(question: Question, member: Member) -> str:
    stage, lesson = question.stage, question.lesson
    buttons = _button("hide", "Back to the app", moment=question.moment)
    if stage is Stage.REVEALED:
        mine = question.last_vote(member)
        verdict = {None: "", lesson.answer: "You were right. "}.get(mine, "Not quite. ")
        words = f"{verdict}The answer is {letter(lesson.answer)}."
        body = tally(question, member)
        buttons = _button("experiment", "See the experiment", moment=question.moment) + buttons
    elif stage is Stage.SHOWN:
        words, body = "How the class voted.", tally(question, member)
    else:
        words, body = _ballot(question, member)
    return (
        f'<dialog aria-label="Question"><div class=sheet>'
        f"<h2 tabindex=-1>{_inline(lesson.question)}</h2>"
        f"<p class=state role=status>{words}</p>{body}<footer>{buttons}</footer></div></dialog>"
    )


def _ballot(question: Question, member: Member) -> tuple[str, str]:
    mine, is_open = question.rounds[-1].get(member), question.stage is Stage.VOTING
    if not is_open:
        words = "Talk to a neighbour: what did each of you choose, and why?"
    elif mine is None:
        words = f"{ROUNDS[len(question.rounds) - 1]}: tap your prediction."
    else:
        words = "Your vote is in. You can still change it."
    return words, "".join(
        f'<button data-do=vote data-moment="{question.moment}" data-choice={n} '
        f"aria-pressed={str(n == mine).lower()}{' disabled' * (not is_open)}>"
        f"{_choice(question, n)}</button>"
        for n in range(len(question.lesson.choices))
    )


def letter(choice: int) -> str:
    return ascii_uppercase[choice] if choice < len(ascii_uppercase) else str(choice + 1)


def _choice(question: Question, n: int, tick: bool = False) -> str:
    text = _inline(question.lesson.choices[n]) + " ✓" * tick
    return f"<span class=choice><i>{letter(n)}</i> <span>{text}</span></span>"


@functools.lru_cache(256)
def _inline(markdown: str) -> str:
    html = pyromark.html("&#8203;" + markdown.replace("<", "&lt;"))  # so "1. …" starts no list
    return html.strip().removeprefix("<p>\u200b").removesuffix("</p>")


def _bar(words: str, buttons: str = "") -> str:
    return f"<p class=bar><span>{escape(words)}</span>{buttons}</p>"


def _button(action: str, label: str, moment: str = "") -> str:
    return f'<button data-do={action} data-moment="{moment}">{label}</button>'
