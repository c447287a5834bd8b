from dataclasses import replace

import pytest

from tests.themes.made_up import about, found_in, rows, space_of
from w2v_core.grouping import NO_GROUP
from w2v_core.notes import ThemeNotes
from w2v_core.reporting.theme_map import ThemeMap, lay_out
from w2v_core.steps import finish
from w2v_core.themes import edits
from w2v_ui.state.visitor import Visitor
from w2v_ui.state.workspace import Text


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


def test_both_halves_keep_the_name_that_the_whole_was_given(space):
    food = about(found_in(space), "food")
    halved = found_in(space, edits.split(edits.renamed(ThemeNotes(), food, "Meals"), food))
    assert len({theme.name for theme in halved.themes if theme.name.startswith("Meals: ")}) == 2


@pytest.mark.parametrize("count", [4, 13])
def test_an_edit_leaves_the_other_themes_their_colours(space, count):
    found = found_in(space, count=count)
    layout = finish(lay_out(found))
    first, second = found.themes[:2]
    after = found_in(space, edits.split(edits.hidden(ThemeNotes(count), first), second))
    then, now = (
        {t.anchor: colour for t, colour in zip(f.themes, ThemeMap(f, layout).colours, strict=True)}
        for f in (found, after)
    )
    assert len(then.items() & now.items()) == count - 2


def test_edits_go_over_to_a_longer_export_and_to_no_other_file(space):
    visitor = Visitor()
    visitor.use_text(Text(reading=space.passages.reading))
    food = about(found_in(space), "food")
    visitor.workspace.text.notes.themes = edits.renamed(ThemeNotes(), food, "Meals")
    longer = space_of(rows(40, seed=1) + rows())
    visitor.use_text(Text(reading=longer.passages.reading))
    assert about(found_in(longer, visitor.workspace.text.notes.themes), "food").name == "Meals"
    visitor.use_text(Text(reading=space_of(rows(seed=2)).passages.reading))
    assert visitor.workspace.text.notes.themes == ThemeNotes()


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
