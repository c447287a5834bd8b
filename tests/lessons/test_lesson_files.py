"""What a teacher can write in a lesson's file, and what they are told when it is wrong."""

import re

import numpy as np
import pytest

from w2v_core.corpus.builtin import analogies
from w2v_core.errors import InputError
from w2v_core.lessons.claims import Claim, Measure
from w2v_core.lessons.experiment import run_experiment
from w2v_core.lessons.lesson import PICTURES, lesson_files, parse_lesson, read_lesson
from w2v_core.lessons.quantities import QUANTITIES
from w2v_core.steps import finish
from w2v_ui.paths import ASSETS, ROOT

GUIDE = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
LESSON = """+++
title = "Dimension"
question = "Are two numbers enough?"
choices = ["Yes", "No"]
answer = 2
measures = ["topic_gap"]
claims = ["loss[1] > loss[2]"]
[settings]
window = 10
[[runs]]
dim = 2
[[runs]]
label = "Plenty"
window = 9
+++
The scene.
## Why
Dog and cat: {{cosine(dog, cat)[2]}}.
## And then?
More.
"""


def experiment(text, repeat=0):
    return finish(run_experiment(parse_lesson(text), repeat))


def test_a_file_becomes_a_lesson():
    lesson = parse_lesson(LESSON)
    assert lesson.choices[lesson.answer] == "No"
    assert [(run.label, run.settings.changed()) for run in lesson.runs] == [
        ("dim 2", {"window": 10, "dim": 2}),
        ("Plenty", {"window": 9}),
    ]
    assert (lesson.introduction, lesson.further) == ("The scene.", (("And then?", "More."),))


def test_the_numbers_in_the_text_come_from_the_run():
    outcome = experiment(LESSON)
    run = outcome.runs[1]
    dog, cat = (run.latest.centre[run.corpus.ids[word]] for word in ("dog", "cat"))
    cosine = dog @ cat / np.linalg.norm(dog) / np.linalg.norm(cat)
    assert outcome.fill_in(outcome.lesson.explanation.text) == f"Dog and cat: {cosine:.2f}."
    assert experiment(LESSON, repeat=1).values != outcome.values


def test_a_false_claim_is_noticed():
    assert not experiment(LESSON).broken_claims
    outcome = experiment(LESSON.replace("loss[1] > loss[2]", "loss[1] < loss[2]"))
    assert [claim.text for claim in outcome.broken_claims] == ["loss[1] < loss[2]"]


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("loss[1] > 1.5", True),
        ("loss[1] < -1", False),
        ("loss[1] > loss[2]", False),
        ("loss[1]>loss[2] - 1.5", True),
        ("loss[2] > loss[1] + 1.5", False),
    ],
)
def test_claims_do_their_arithmetic(text, holds):
    claim = Claim.parse(text)
    assert claim.holds({number: 2.0 + number.run for number in claim.numbers}) is holds


def test_a_rank_is_the_place_in_the_list_of_neighbours():
    run = experiment(LESSON).runs[1]
    for place, match in enumerate(run.vectors.neighbours("dog", 20), 1):
        assert Measure("rank", ("dog", match.word)).of(run) == place


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("+++\ntitle", "title", "between two lines of +++"),
        ('"Dimension"', "Dimension", "line 2"),
        ('title = "Dimension"', "", "title must be given"),
        ("answer = 2", 'answer = "No"', "answer must be given as a whole number"),
        ("answer = 2", "answer = 3", "1 to 2"),
        ('["Yes", "No"]', "[1, 2]", "Each item of choices"),
        ("measures", "meassures", "'meassures' is not a lesson's setting"),
        ("measures", 'corpus = "novel"\nmeasures', "'novel' is not a corpus"),
        ("measures", 'pictures = ["pie"]\nmeasures', "'pie' is not a picture"),
        ("measures", "pictures = []\nmeasures", "needs a picture"),
        ("measures", 'pictures = ["analogy"]\nmeasures', "three words"),
        ("topic_gap", "beauty", "'beauty' is not a measure"),
        ("dim = 2", "dims = 2", "'dims' is not a setting of a run"),
        ("dim = 2", "dim = 1", "dim must be a whole number from 2"),
        ("> loss[2]", "is big", "should look like"),
        ("loss[2]", "loss[3]", "needs a run from 1 to 2"),
        ("cat)[2]", "cat)", "must end with the number of a run"),
        ("dog, cat", "dog", "takes 2 words"),
        ("The scene.", "{{loss[1]}}", "before the experiment"),
        ("## ", "", "no explanation"),
    ],
)
def test_a_broken_file_gets_one_line_that_names_it_and_the_fault(tmp_path, right, wrong, message):
    path = tmp_path / "mine.md"
    path.write_text(LESSON.replace(right, wrong))
    with pytest.raises(InputError, match=rf"^mine\.md: .*{re.escape(message)}.*$"):
        read_lesson(path)


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("dog, cat", "dog, catt", "Did you mean cat"),
        ('measures = ["topic_gap"]', 'corpus = "topics"\nmeasures = ["role_gap"]', "no roles"),
    ],
)
def test_what_cannot_be_measured_is_explained(right, wrong, message):
    with pytest.raises(InputError, match=message):
        experiment(LESSON.replace(right, wrong))


def test_a_file_from_windows_is_read_or_refused_clearly(tmp_path):
    path = tmp_path / "mine.md"
    path.write_bytes(LESSON.replace("\n", "\r\n").encode("utf-8-sig"))
    assert read_lesson(path) == parse_lesson(LESSON)
    path.write_bytes(LESSON.encode("utf-16"))
    with pytest.raises(InputError, match="UTF-8"):
        read_lesson(path)


def test_lessons_are_listed_in_order_and_none_hides_another(tmp_path):
    for name in ("02-window.md", "01-start.md", "03-window.md", "notes.txt", ".01-start.md"):
        (tmp_path / name).touch()
    assert list(lesson_files(tmp_path)) == ["start", "window", "03-window"]


def test_the_lesson_on_analogies_counts_them_rightly():
    count = sum(map(len, analogies.questions().values()))
    assert f"{count} puzzles" in lesson_files(ASSETS / "lessons")["analogies"].read_text("utf-8")


def test_the_teachers_guide_has_a_working_example_and_names_everything():
    example = re.search(r"```markdown\n(.*?)```", GUIDE, re.DOTALL)[1]
    assert not experiment(example).broken_claims
    assert [name for name in (*QUANTITIES, *PICTURES) if f"`{name}" not in GUIDE] == []
