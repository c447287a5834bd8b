"""The rules of a class, without a browser."""

import csv
import io
import json
from dataclasses import replace

import pytest
from starlette.applications import Starlette
from starlette.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from w2v_core import open_project
from w2v_core.lessons.lesson import read_lesson
from w2v_ui.classroom import doors, following, school, screens
from w2v_ui.classroom.channel import Action, act
from w2v_ui.classroom.lead import Lead, Place
from w2v_ui.classroom.question import Stage, spreadsheet
from w2v_ui.classroom.room import Member
from w2v_ui.cli import main
from w2v_ui.lessons import contents
from w2v_ui.server import launch
from w2v_ui.state.visitor import Visitor
from w2v_ui.state.workspace import Attachment, Text

LESSON = read_lesson(contents.files()["window"])
FILES = [("diary.txt", b"red green blue")]


@pytest.fixture
def teacher():
    school.start(teacher := Member(may_teach=True))
    teacher.room.ask("window", LESSON)
    return teacher


def student_of(teacher):
    (student := Member()).move_to(teacher.room)
    return student


def vote(student, choice):
    act(student, Action("vote", student.room.question.moment, choice))


def test_a_vote_counts_once_and_only_in_its_own_open_round(teacher):
    room, one, other = teacher.room, student_of(teacher), student_of(teacher)
    first_round = room.question.moment
    vote(one, 0)
    act(one, Action("leave"))
    one.move_to(room)
    vote(one, 2)
    for voter, choice in (teacher, 1), (other, -1), (other, 3):
        vote(voter, choice)
    room.move_to(Stage.DISCUSSING)
    vote(other, 1)
    room.move_to(Stage.VOTING)
    room.move_to(Stage.VOTING)  # a double click
    act(other, Action("vote", first_round, 0))
    vote(one, 1)
    assert room.question.tallies() == [[0, 0, 1], [0, 1, 0]]


def test_nobody_is_sent_the_tally_or_the_answer_before_its_time(teacher):
    student = student_of(teacher)
    vote(student, 0)
    for stage, tally, answer in [
        (Stage.DISCUSSING, False, False),
        (Stage.SHOWN, True, False),
        (Stage.VOTING, False, False),
        (Stage.REVEALED, True, True),
    ]:
        teacher.room.move_to(stage)
        for member in student, teacher:
            sent = str(screens.parts(member))
            assert ("100%" in sent, "=answer" in sent) == (tally, answer)


def test_a_lessons_words_stay_text_on_a_phone_and_in_the_spreadsheet(teacher):
    lesson = replace(LESSON, question="<img src=x> *why*?", choices=("=1+1", "1. No"), answer=1)
    teacher.room.ask("mine", lesson)
    vote(student := student_of(teacher), 0)
    sheet = screens.parts(student)["overlay"]
    assert "&lt;img src=x&gt; <em>why</em>?" in sheet and "<span>1. No</span>" in sheet
    rows = csv.reader(io.StringIO(spreadsheet(teacher.room.questions).decode("utf-8-sig")))
    assert [row[3:] for row in rows if row[0] == "2"] == [
        ["1", "'=1+1", "0", "1"],
        ["1", "1. No", "1", "0"],
    ]


def test_an_ended_class_keeps_its_tallies_and_admits_nobody(teacher):
    room = teacher.room
    room.end()
    assert school.find(room.code) is None and teacher.taught.questions and not teacher.teaches


def leading(**settings):
    leader = Visitor()
    leader.session, leader.page = "open", "inside"
    leader.change(**settings)
    return leader


def test_a_lead_waits_for_the_thumb_to_rest():
    lead = Lead(leader := leading())
    for k in 7, 8, 9:
        leader.change(k=k)
        assert not lead.catch_up()
    assert lead.catch_up() and lead.place.parameters["k"] == "9" and not lead.catch_up()


def test_followers_wait_for_a_lesson_and_its_answer_goes_when_the_teacher_moves_on(teacher):
    room, student, leader = teacher.room, student_of(teacher), leading()
    room.withdraw()
    leader.page, leader.on_screen = "lessons", {"lesson": "window"}
    room.set_lead(Lead(leader))
    assert student.held_lesson == "window"
    room.reveal_at_once("window", LESSON)
    room.set_lead(Lead(leader))
    assert not student.held_lesson and "The answer is B" in screens.parts(student)["overlay"]
    room.set_lead(Lead(leading()))
    assert "Following" in screens.parts(student)["overlay"]


def test_a_teachers_place_holds_nothing_of_their_upload():
    leader = leading(k=7, stop_words="quokka", large=True)
    leader.use_text(Text(files=FILES))
    leader.change(word="quokka")
    leader.on_screen = {"near": "quokka", "groups": "salary", "section": "noise"}
    assert Place.of(leader).parameters == {"k": "7", "section": "noise"}


def test_a_follower_gets_their_own_work_back_with_new_predictions():
    student, place = Visitor(), Place.of(leading(k=7))
    student.use_text(Text(files=FILES))
    student.change(k=2, word="red")
    student.page, own = "explore", student.workspace
    assert following.keep_up(student, Member(), place) == "inside"
    assert student.settings.k == 7 and not student.workspace.holds_files
    student.workspace.part(contents.Notebook).predictions[LESSON] = 1
    for tab in student.duplicate(), student:
        assert following.keep_up(tab, Member(), None) == "explore"
        assert (tab.settings.k, tab.view.word, tab.workspace.text.files) == (2, "red", FILES)
        assert tab.workspace.part(contents.Notebook).predictions == {LESSON: 1}
    assert student.workspace is own


def test_a_follower_with_no_work_stays_where_the_class_is():
    student = Visitor()
    following.keep_up(student, Member(), Place.of(leading(k=7)))
    assert following.keep_up(student, Member(), None) is None and student.settings.k == 7


def test_the_servers_own_project_is_everybodys_and_is_followed(monkeypatch, tmp_path):
    (tmp_path / "set.txt").write_text("Red green blue. Cat dog fox.\n" * 50)
    project = open_project(tmp_path / "set.txt")
    monkeypatch.setattr(launch.OPTIONS, "project", project)
    leader, student = leading(), Visitor()
    leader.use_text(Text.of(project))
    following.keep_up(student, Member(), Place.of(leader))
    assert student.workspace.text.name == "set.txt"


def test_typed_words_are_work_too():
    student = Visitor()
    student.page, student.choices = "explore", {"group_1": "nurse maid"}
    following.keep_up(student, Member(), Place.of(leading(k=7)))
    assert following.keep_up(student, Member(), None) == "explore"
    assert student.choices == {"group_1": "nurse maid"}


def test_files_that_a_follower_brings_end_the_following_and_are_kept(teacher):
    teacher.room.set_lead(lead := Lead(leading()))
    member, student = student_of(teacher), Visitor()
    own = student.workspace
    following.keep_up(student, member, lead.place)
    student.workspace.bring(FILES)
    student.workspace.attachments["vectors"] = Attachment(*FILES[0])
    following.keep_up(student, member, lead.place)
    assert student.workspace is own and member.lead is None
    assert own.incoming.files == FILES and "vectors" in own.attachments


@pytest.fixture
def browser(monkeypatch):
    monkeypatch.setattr(launch.OPTIONS, "classroom", True)
    with TestClient(Starlette(routes=doors.routes()), follow_redirects=False) as client:
        yield client


def test_only_the_printed_link_makes_a_teacher(browser, teacher):
    assert browser.get("/teach/guéss").status_code == 403
    assert browser.get("/join/OOOOO").status_code == 404
    assert browser.get(f"/join/{teacher.room.code.lower()}").headers["location"] == "/"
    as_student = dict(browser.cookies)
    school.start(student := school.recognise(as_student))
    assert student.room is teacher.room and not student.teaches
    browser.get(f"/teach/{launch.OPTIONS.teacher_key}")
    assert school.recognise(dict(browser.cookies)).may_teach and not student.may_teach


def test_the_socket_takes_votes_and_no_teachers_action_or_nonsense(browser, teacher):
    with browser.websocket_connect("/class") as socket, pytest.raises(WebSocketDisconnect):
        socket.receive_json()
    browser.get(f"/join/{teacher.room.code}")
    question = teacher.room.question
    with browser.websocket_connect("/class") as socket:
        taps = ['{"do": "reveal"}', "[", '{"do": "vote", "choice": 1e99}']
        for tap in *taps, json.dumps({"do": "vote", "moment": question.moment, "choice": "1"}):
            socket.send_text(tap)
        while socket.receive_json()["heard"] < 4:
            pass
    assert (question.stage, question.tallies()) == (Stage.VOTING, [[0, 1, 0]])
    other_site = {"origin": "http://other.test"}
    with (
        pytest.raises(WebSocketDisconnect),
        browser.websocket_connect("/class", headers=other_site),
    ):
        pass


def test_a_short_teachers_key_is_refused(monkeypatch, capsys):
    monkeypatch.setattr(launch, "OPTIONS", launch.Options())
    monkeypatch.setenv("W2V_TEACHER_KEY", "secret")
    assert main(["app", "--classroom"]) == 2
    assert "16 or more" in capsys.readouterr().err
