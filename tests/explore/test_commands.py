import json

import pytest

from w2v_ui.cli import main

VECTORS = "5 3\nking 1 1 0\nqueen 1 -1 0\nman 0 1 0\nwoman 0 -1 0\nbell\x1b[2J 0 0 1\n"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "v.txt").write_text(VECTORS)
    (tmp_path / "broken.txt").write_text(VECTORS.replace("queen 1", "queen"))
    (tmp_path / "q.txt").write_text(": a\nman woman king queen\nman king woman man\nw x y z\n")
    (tmp_path / "s.tsv").write_text("king\tman\t9\nking\tqueen\t5\nman\twoman\t1\nx\ty\t2\n")
    (tmp_path / "story.txt").write_text("The dog ate. The cat ate. " * 50 + "The yak ate.")


def as_json(capsys, command):
    assert main([*command.split(), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_neighbours(capsys):
    assert as_json(capsys, "neighbours v.txt King -n 1") == {
        "king": [{"word": "man", "cosine": pytest.approx(0.5**0.5)}]
    }
    assert len(as_json(capsys, "neighbours v.txt king --limit 3")["king"]) == 2
    main(["neighbours", "v.txt", "king"])
    printed = capsys.readouterr().out
    assert "0.707  man" in printed and "\x1b" not in printed


@pytest.mark.parametrize("source", ["v.txt", "analogies"])
def test_analogy_on_a_file_and_on_a_corpus(capsys, source):
    assert as_json(capsys, f"analogy {source} king man woman")["answers"][0]["word"] == "queen"
    answers = as_json(capsys, f"analogy {source} man man king --keep-inputs")["answers"]
    assert answers[0]["word"] == "king"


def test_evaluate_gives_scores_with_coverage(capsys):
    analogies, pairs = as_json(capsys, "evaluate v.txt q.txt s.tsv").values()
    assert (analogies["accuracy"], analogies["asked"], analogies["total"]) == (0.5, 2, 3)
    assert (pairs["spearman"], pairs["coverage"]) == (pytest.approx(1), 0.75)
    main(["evaluate", "v.txt", "q.txt"])
    assert "50.00% right (1); coverage 66.7% (2 of 3)" in capsys.readouterr().out


@pytest.mark.parametrize(
    "command, message",
    [
        ("neighbours v.txt kign", "Did you mean king"),
        ("neighbours story.txt yak --min-count 2", "under the minimum count of 2"),
        ("neighbours v.txt king --window 3", "--window cannot apply"),
        ("neighbours v.txt king -n 0", "from 1 up"),
        ("neighbours broken.txt king", "line 3"),
        ("neighbours absent.bin king", "Cannot read absent.bin"),
        ("analogy nowhere a b c", "neither a file nor a built-in corpus"),
        ("evaluate v.txt absent.txt", "Cannot read absent.txt"),
        ("evaluate v.txt story.txt", "holds no questions"),
    ],
)
def test_bad_input_gives_its_cause_and_no_result(capsys, command, message):
    assert main(command.split()) == 2
    printed = capsys.readouterr()
    assert message in printed.err.splitlines()[-1] and not printed.out
