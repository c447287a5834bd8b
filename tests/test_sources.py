import pytest

import w2v_core
from w2v_core.project import open_places
from w2v_core.steps import finish


@pytest.fixture
def folders(tmp_path):
    for folder in ("food", "sport"):
        (tmp_path / folder).mkdir()
        for name in ("1.txt", "2.txt"):
            (tmp_path / folder / name).write_text(f"A few words about {folder}.")
    return [tmp_path / "food", tmp_path / "sport"]


def labels(places):
    return [document.label for document in finish(open_places(places, {})).source.documents]


def test_folders_label_their_files_however_they_are_given(folders):
    files = [path for folder in folders for path in sorted(folder.iterdir())]
    for places in (folders[0].parent, folders, files):
        assert labels(places) == ["food", "food", "sport", "sport"]


def test_two_files_of_one_name_stay_apart(folders):
    assert labels([folder / "1.txt" for folder in folders]) == ["food/1.txt", "sport/1.txt"]


@pytest.mark.parametrize("call", ["open_project", "find_themes", "compare"])
def test_token_lists_are_refused_in_words_where_the_text_itself_is_needed(call):
    with pytest.raises(w2v_core.InputError, match="Only train takes tokens"):
        getattr(w2v_core, call)([["the", "cat"], ["the", "dog"]])
