from dataclasses import replace

import pytest

from tests.themes.made_up import about, found_in, rows, space_of
from w2v_core.grouping import NO_GROUP
from w2v_core.notes import ThemeNotes
from w2v_core.themes import edits


@pytest.fixture(scope="module")
def space():
    return space_of(rows())


def sizes(found):
    return sorted(theme.rows for theme in found.themes)


def test_edits_survive_another_training(space):
    found = found_in(space)
    notes = edits.renamed(ThemeNotes(), about(found, "food"), " The  kitchen ")
    notes = edits.merged(notes, [about(found, "rooms"), about(found, "money")])
    notes = edits.hidden(notes, about(found, "travel"))
    again = found_in(space_of(rows(), text_alone=True, seed=5, window=3), notes)
    assert about(again, "food").name == "The kitchen" and not again.unplaced
    assert sizes(again) == [60, 120] and again.assigned[2::4] == [None] * 60
    assert again.hidden == (about(found, "travel").name,)


def test_an_edit_recolours_the_map_and_moves_nothing(space):
    found = found_in(space)
    food, rooms = about(found, "food"), about(found, "rooms")
    after = found_in(space, edits.hidden(edits.split(ThemeNotes(), rooms), food))
    assert after.map.words == found.map.words and (after.map.vectors == found.map.vectors).all()
    assert after.map.labels[after.map.words.index("soup")] == NO_GROUP
    for number, theme in enumerate(after.themes):
        assert after.map.labels[after.map.words.index(theme.words[0])] == number


def test_a_split_is_undone_and_a_half_can_be_renamed(space):
    notes = edits.split(ThemeNotes(), about(found_in(space), "food"))
    halved = found_in(space, notes)
    assert len(halved.themes) == 5 and sum(sizes(halved)[:2]) == 60
    named = edits.renamed(notes, halved.themes[-1], "Starters")
    assert found_in(space, named).themes[-1].name == "Starters"
    assert sizes(found_in(space, edits.without(notes, 0))) == [60] * 4


def test_a_later_name_replaces_an_earlier_and_an_empty_one_restores(space):
    notes, food = ThemeNotes(), about(found_in(space), "food")
    for name in ("Meals", "Dinners", ""):
        notes = edits.renamed(notes, food, name)
        assert about(found_in(space, notes), "food").name == (name or food.name)


def test_an_edit_whose_theme_is_gone_is_reported(space):
    notes = edits.renamed(ThemeNotes(), about(found_in(space), "food"), "Meals")
    finer = found_in(space, replace(notes, count=40))
    assert finer.unplaced == (0,) and "Meals" not in [theme.name for theme in finer.themes]


def test_two_named_themes_that_become_one_report_the_name_that_is_lost(space):
    notes = ThemeNotes()
    for number, theme in enumerate(found_in(space).themes):
        notes = edits.renamed(notes, theme, f"Name {number}")
    coarser = found_in(space, replace(notes, count=3))
    (lost,) = coarser.unplaced
    assert {t.name for t in coarser.themes} == {f"Name {n}" for n in range(4) if n != lost}
