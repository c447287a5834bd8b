"""What a teacher can write in a lesson's file, and what they are told when it is wrong."""

import re
from pathlib import Path

import numpy as np
import pytest

from w2v_core.corpus.builtin import analogies
from w2v_core.errors import InputError
from w2v_core.lessons.claims import Claim, Measure
from w2v_core.lessons.experiment import run_experiment
from w2v_core.lessons.lesson import PICTURES, lesson_files, parse_lesson, read_lesson
from w2v_core.lessons.proofreading import proofread_folder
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
        ("loss[1] > loss[2] − 1.5", True),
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
        ('title = "Dimension"', "", "lack title"),
        ("answer = 2", 'answer = "No"', "answer: Expected a whole number, got text"),
        ("answer = 2", "answer = true", "answer: Expected a whole number, got true or false"),
        ("dim = 2", "k = true", "run 1: k must be a whole number"),
        ("window = 10", "window = 0", "[settings]: window must be"),
        ("> loss[2]", ">= loss[2]", "claims: 'loss[1] >= loss[2]' should look like"),
        ("> loss[2]", "<= 2", "with one < or > and no ="),
        ("> loss[2]", "> loss[2] > 0", "should look like"),
        ("> loss[2]", "> loss[2] 0.5", "should look like"),
        ("[2]}}", "[2]", "line 18: A number needs two braces"),
        ("[2]}}", "[2]}", "line 18: A number needs two braces"),
        ("{{cos", "{cos", "line 18: A number needs two braces"),
        ("{{cos", "cos", "line 18: A number needs two braces"),
        ("More.", "{{los[1] and {{loss[2]}}", "line 20: A number needs two braces"),
        ("More.", "{{los[1]}}", "line 20: 'los' is not a measure"),
        ("More.", "{{loss[0]}}", "line 20: loss[0] needs a run"),
        ('"Yes"', '"{{loss[1]}}"', "choices: No number is known"),
        ("answer = 2", "answer = 3", "1 to 2"),
        ('["Yes", "No"]', "[1, 2]", "choices: Expected text in quotes"),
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
        ("dog, cat", "dog, catt", "line 18: “catt” is not in the vocabulary. Did you mean cat"),
        (
            'measures = ["topic_gap"]',
            'corpus = "topics"\nmeasures = ["role_gap"]',
            "measures: .* no roles",
        ),
    ],
)
def test_what_cannot_be_measured_is_explained(right, wrong, message):
    with pytest.raises(InputError, match=message):
        experiment(LESSON.replace(right, wrong))


ON_ENGLISH = """+++
title = "Pets"
question = "Near?"
choices = ["Yes", "No"]
answer = 1
corpus = "english"
pictures = ["leans"]
words = ["nurse maid", "pilot judge", "she", "he"]
measures = ["effect_size"]
+++
## Why
{{answer_rank(king, man, woman, prince)[1]}} {{open_rank(king, man, woman, prince)[1]}}
"""


def test_a_lesson_on_english_trains_nothing_and_ranks_as_the_library_does():
    outcome = experiment(ON_ENGLISH)
    assert not outcome.runs and not outcome.slips
    places = map(int, outcome.fill_in(outcome.lesson.explanation.text).split())
    for place, keep in zip(places, (False, True), strict=True):
        assert outcome.vectors(0).analogy("king", "man", "woman", place, keep)[-1].word == "prince"


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('"leans"', '"maps"', "'maps' is not a picture of english"),
        ('"leans"', '"answers"', "three words each"),
        ("effect_size", "loss", "measures: loss needs training"),
        ("measures", "runs = [{ k = 3 }]\nmeasures", "takes no settings"),
        (', "he"', "", "needs four lists"),
        ("judge", "jugde", "words: “jugde” is not in the vocabulary"),
    ],
)
def test_what_english_cannot_do_is_explained(right, wrong, message):
    with pytest.raises(InputError, match=message):
        experiment(ON_ENGLISH.replace(right, wrong))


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


def test_a_second_folders_lessons_come_after_and_hide_none(tmp_path):
    for name in ("window.md", "01-window.md", "README.md"):
        (tmp_path / name).touch()
    built_in = lesson_files(ASSETS / "lessons")
    both = lesson_files(ASSETS / "lessons", tmp_path)
    assert list(both.items())[: len(built_in)] == list(built_in.items())
    assert [path.name for path in both.values()][len(built_in) :] == ["01-window.md", "window.md"]


def test_a_folder_is_proofread_without_training(tmp_path):
    with pytest.raises(InputError, match="not a folder"):
        proofread_folder(tmp_path / "missing")
    with pytest.raises(InputError, match="holds no lessons"):
        proofread_folder(tmp_path)
    path = tmp_path / "mine.md"
    path.write_text(LESSON.replace("dog, cat", "dog, catt"))
    with pytest.raises(InputError, match=r"^mine\.md: line 18: “catt”"):
        proofread_folder(tmp_path)
    path.write_text(
        LESSON.replace("[settings]", 'words = ["Dog", "catt"]\n[settings]\nphrases = 0')
    )
    assert proofread_folder(tmp_path) == [
        "mine.md: words: “catt” is not in the vocabulary. Did you mean cat?",
        "mine.md: phrases does nothing to the corpus grammar.",
    ]


def test_a_heading_pasted_with_a_no_break_space_is_a_heading():
    assert parse_lesson(LESSON.replace("## ", "##\xa0")) == parse_lesson(LESSON)


def test_a_formulas_braces_are_no_mistake():
    formula = r"$\frac{{a}+v[1]}{x^{n_{1}}}$"
    assert parse_lesson(LESSON.replace("More.", formula)).further[0].text == formula


@pytest.mark.parametrize("path", sorted(Path(__file__).with_name("released").iterdir()))
def test_a_file_written_for_the_first_release_still_runs(path):
    outcome = finish(run_experiment(read_lesson(path)))
    assert not outcome.broken_claims and not outcome.slips
    assert "{{" not in outcome.fill_in(outcome.lesson.explanation.text)


def test_the_lesson_on_analogies_counts_them_rightly():
    count = sum(map(len, analogies.questions().values()))
    assert f"{count} puzzles" in lesson_files(ASSETS / "lessons")["analogies"].read_text("utf-8")


def test_the_teachers_guide_has_a_working_example_and_names_everything():
    example = re.search(r"```markdown\n(.*?)```", GUIDE, re.DOTALL)[1]
    assert not experiment(example).broken_claims
    assert [name for name in (*QUANTITIES, *PICTURES) if f"`{name}" not in GUIDE] == []
