import json

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score, silhouette_score
from threadpoolctl import threadpool_limits

import w2v_core
from tests.themes.made_up import GRAMMAR, SUBJECTS, about, found_in, rows, space_of, table
from w2v_core.cosines import unit
from w2v_core.errors import InputError
from w2v_core.measures.kmeans import kmeans
from w2v_core.notes import ThemeNotes
from w2v_core.settings import Settings
from w2v_core.sources import reading_of
from w2v_core.steps import finish
from w2v_core.themes import consensus, themes_of

YEARS = {"first_year": 1947, "last_year": 1968}
GERMAN = {
    "essen": "Suppe Brot Käse Salat Soße Kuchen Koch Teller",
    "reise": "Zug Flughafen Taxi Bahnhof Fahrkarte Koffer Flug Gleis",
    "geld": "Preis Rechnung Gebühr Rabatt Quittung Kaution Konto Münze",
}


@pytest.mark.parametrize("text_alone", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_it_finds_the_subjects_and_their_number(seed, text_alone):
    found = found_in(space_of(rows(), text_alone, seed=seed))
    assert adjusted_rand_score(np.arange(240) % 4, found.labels) == 1
    assert found.grade == "good" and all(theme.holds for theme in found.themes)
    for subject, words in SUBJECTS.items():
        assert set(about(found, subject).name.replace(",", "").split()) <= set(words.split())
    assert not set(found.map.words) & set(GRAMMAR.split())


@pytest.mark.parametrize("text_alone", [False, True])
def test_the_themes_of_a_shuffled_text_are_marked(text_alone):
    reading = finish(reading_of("speeches", Settings(**YEARS)))
    words = " ".join(document.text for document in reading.documents).split()
    shuffled = np.array_split(np.random.default_rng(0).permutation(words), 800)
    found = found_in(space_of(map(" ".join, shuffled), text_alone))
    assert found.grade == "poor" and "one of many ways" in found.verdict


def test_the_json_has_an_entry_for_every_row_in_order():
    texts = rows()
    texts[3:3] = ["", texts[0].upper(), "it was very"]
    found = found_in(space_of(texts))
    result = json.loads(json.dumps(found.as_json()))
    assert list(result) == ["themes", "assigned"] and len(result["assigned"]) == 243
    assert result["assigned"][3:6] == [None, result["assigned"][0], None]
    for number, theme in enumerate(result["themes"]):
        assert list(theme) == ["name", "words", "rows"]
        assert theme["rows"] == result["assigned"].count(number)
    assert (found.passages.repeated, found.passages.empty, found.unassigned) == (1, 1, 2)


def test_repeats_are_counted_but_change_no_theme():
    texts = rows()
    plain, padded = found_in(space_of(texts)), found_in(space_of(texts + texts[:1] * 500))
    assert {t.name for t in padded.themes} == {t.name for t in plain.themes}
    assert about(padded, "food").rows == 560 and padded.passages.repeated == 500


def test_the_map_has_what_many_rows_say_in_one_form():
    texts = [*rows(), "camelot " * 40 + "soup", *(f"the soups and the {w}" for w in ("bed", "bus"))]
    words = found_in(space_of([*texts, "the chef's salad", "a chef's sauce"])).map.words
    assert {"soup", "chef", "price"} <= set(words)
    assert not {"camelot", "soups", "chef's"} & set(words)


def test_only_english_gets_a_head_start_and_a_switch_declines_it():
    assert space_of(rows()).settings.start == "english"
    assert "alone" in found_in(space_of(rows(), text_alone=True)).recipe
    found = found_in(space_of(rows(180, GERMAN, "der die das und war nicht mußte")))
    assert "alone" in found.recipe and len(found.themes) == 3
    assert set(found.map.words) == set(" ".join(GERMAN.values()).lower().split())


def test_asking_for_a_random_start_declines_it_too(tmp_path):
    (path := tmp_path / "inn.csv").write_bytes(table(rows()))
    assert "head start" in w2v_core.find_themes(path).recipe
    assert "alone" in w2v_core.find_themes(path, start="random").recipe


@pytest.mark.parametrize(
    "setting", [{"k": 1}, {"window": 2}, {"exponent": 0.1}, {"epochs": 2}, {"subsample": 0.1}]
)
def test_a_setting_that_the_user_made_applies(setting):
    ((name, value),) = setting.items()
    space = space_of(rows(), **setting)
    assert not np.allclose(space.vectors, space_of(rows()).vectors, atol=1e-4)
    assert f"{name} {value}," in found_in(space).methods


def test_rows_beyond_the_search_join_the_nearest_theme(monkeypatch):
    monkeypatch.setattr(consensus, "MOST_SEARCHED", 100)
    found = found_in(space_of(rows()))
    assert adjusted_rand_score(np.arange(240) % 4, found.labels) == 1


@pytest.mark.parametrize("count", [2, 7, 40, 100])
def test_there_are_as_many_themes_as_were_asked_for(count):
    assert len(found_in(space_of(rows()), count=count).themes) == count


def name_beside_food(complaints):
    food = rows(len(complaints), {"food": SUBJECTS["food"]})
    found = found_in(space_of(complaints + food, phrases=0), count=2)
    return found.themes[found.assigned[0]].name.split(", ")


def test_a_phrase_takes_the_place_of_its_word():
    openings = ["it stopped working.", "it works at times.", "nothing works."] * 40
    others = rows(120, {"money": SUBJECTS["money"] + " " + SUBJECTS["travel"] * 2})
    name = name_beside_food(
        [f"{a} {' '.join(b.split()[:6])}" for a, b in zip(openings, others, strict=True)]
    )
    assert name[0] == "stopped working"
    assert "works" not in name


def test_slang_may_lead_a_name_but_does_not_fill_it():
    slang = ["warn't", "agen", "becuz", "widder"]
    texts = [f"{text} the {' and '.join(slang)}" for text in rows(120, {"": SUBJECTS["travel"]})]
    first, *rest = name_beside_food([*texts, *["We met in Paris."] * 3, "We ate in Paris."])
    assert first in slang[1:]
    assert rest and set(rest) <= set(SUBJECTS["travel"].split())


def test_what_is_left_of_a_negation_names_nothing():
    texts = [f"we couldn t {text}" for text in rows(120, {"": SUBJECTS["travel"]})]
    assert set(name_beside_food(texts)) <= set(SUBJECTS["travel"].split())


def test_twenty_rows_get_named_themes():
    found = found_in(space_of(rows(20)))
    assert found.unassigned == 0 and len(found.themes) > 1
    assert all(theme.name.split(", ")[0] in found.map.words for theme in found.themes)
    assert not any(theme.holds for theme in found.themes if theme.rows < 10)


@pytest.mark.parametrize(
    ("texts", "count", "reason"),
    [
        (["The soup was hot"] * 50, None, "at least 8 different rows, and inn.csv has 1"),
        ([f"Order {n} was late" for n in range(50)], None, "all have the same words"),
        ([f"It is the {word}" for word in SUBJECTS["food"].split()], None, "two content words"),
        (rows(20), 11, "Ask for 10 or fewer"),
        (rows(20), 1, "from 2 to 100"),
    ],
)
def test_a_table_without_themes_gets_the_reason(texts, count, reason):
    with pytest.raises(InputError, match=reason):
        found_in(space_of(texts), count=count)


def test_a_search_finds_rows_that_lack_the_typed_word():
    found = found_in(space_of(rows()))
    assert {row % 4 for row, _ in found.search("railway", 10)} == {2}
    assert found.search("zzqx") == []


def test_people_are_joined_by_what_happens_and_can_be_hidden():
    subjects = {
        "sea": "Ahab Starbuck Stubb Flask " * 3 + "whale boat harpoon",
        "moor": "Heathcliff Catherine Nelly Linton " * 3 + "storm heather grave",
    }
    people = {w.lower() for words in subjects.values() for w in words.split() if w.istitle()}
    space = space_of(rows(200, subjects, "and with was to of"), phrases=0)
    for theme in found_in(space, count=2).themes:
        assert [word.istitle() for word in theme.name.split(", ")] == [True, True, False]
    found = found_in(space, count=2, hide_names=True)
    assert not people & {*found.map.words, *(w for theme in found.themes for w in theme.words)}


def test_the_number_of_threads_changes_nothing():
    found = []
    for threads in (1, 2):
        with threadpool_limits(threads):
            found.append(w2v_core.find_themes("speeches", first_year=2005, count=8))
    np.testing.assert_array_equal(found[0].vectors, found[1].vectors)
    assert found[0].assigned == found[1].assigned


def test_real_speeches_have_steady_themes_with_different_names():
    first, second = (
        finish(themes_of("speeches", Settings(seed=seed, **YEARS), ThemeNotes())) for seed in (0, 1)
    )
    assert first.grade != "poor"
    assert adjusted_rand_score(first.labels, second.labels) > 0.6
    assert len({theme.name for theme in first.themes}) == len(first.themes)
    leading = [set(theme.words[:8]) for theme in first.themes]
    assert any({"communist", "soviet"} <= words for words in leading)
    assert any("tax" in words and "soviet" not in words for words in leading)


def test_k_means_divides_as_well_as_scikit_learn():
    from sklearn.cluster import KMeans

    random = np.random.default_rng(0)
    points = unit(np.repeat(random.normal(size=(8, 16)), 40, 0) + random.normal(size=(320, 16)))
    ours = kmeans(points, 8, random, tries=5)
    theirs = KMeans(8, n_init=5, random_state=0).fit_predict(points)
    assert silhouette_score(points, ours) > 0.97 * silhouette_score(points, theirs)
