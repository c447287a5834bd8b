import itertools
from xml.etree import ElementTree

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.playground import at_rest, button, click_word, cosines, on_map, overlap
from w2v_core.corpus.corpus import Corpus
from w2v_core.settings import Settings
from w2v_core.steps import finish
from w2v_core.training.run import Run
from w2v_ui.player.export import animation_html

AWKWARD = ["<b>x</b>", "$a$", "[a](b)", "null", "</script>", "nan"]


def upload(page, text):
    page.get_by_text("Upload a text").click()
    file = {"name": "mine.txt", "mimeType": "text/plain", "buffer": text.encode()}
    page.locator("input[type=file]").set_input_files(file)


def overlaps(labels):
    return [
        (a["text"], b["text"])
        for a, b in itertools.combinations(labels, 2)
        if abs(a["textX"] - b["textX"]) < (a["width"] + b["width"]) / 2
        and abs(a["textY"] - b["textY"]) < (a["height"] + b["height"]) / 2
    ]


@pytest.mark.parametrize(("window", "grouping"), [(1, "role"), (10, "topic")])
def test_it_fits_a_projector_with_every_word_readable(visit, window, grouping):
    page = visit(f"/?window={window}", reduced_motion="reduce")
    at_rest(page)
    for part in page.locator(".player canvas:visible, .w2v-picture, .number").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    labels = on_map(page, "placed")
    assert len(labels) == len(on_map(page, "scene.words"))
    assert overlaps(labels) == []
    same, different = cosines(page, grouping)
    assert same - different > 0.35


def test_a_slider_retrains_keeps_the_zoom_and_its_link_gives_the_same_picture(visit):
    page = visit(reduced_motion="reduce")
    first_run = at_rest(page).get_attribute("data-run")
    button(page, "Zoom in").click()
    page.get_by_role("slider", name="Negatives").press("ArrowLeft")
    assert at_rest(page, "[data-k='4']").get_attribute("data-run") != first_run
    assert on_map(page, "camera.zoom") > 1
    expect(page.locator(".w2v-picture .negative")).to_have_count(4)
    expect(page.locator(".change").first).to_contain_text("vs last run")

    cold = visit(page.evaluate("location.href"), reduced_motion="reduce")
    at_rest(cold)
    assert np.allclose(on_map(cold, "scene.points"), on_map(page, "scene.points"), atol=1e-3)


def test_keys_move_the_scrubber_and_the_numbers_follow(visit):
    page = visit()
    player = at_rest(page)
    trained = cosines(page, "topic")
    page.keyboard.press("r")
    at_rest(page, "[data-frame='0']")
    assert cosines(page, "topic") == pytest.approx([0, 0], abs=0.1)
    page.keyboard.press("ArrowRight")
    expect(player).to_have_attribute("data-frame", "1")
    page.keyboard.press("Space")
    at_rest(page, f"[data-frame='{int(player.get_attribute('data-frames')) - 1}']")
    assert cosines(page, "topic") == trained


def test_views_and_neighbours_do_not_retrain(visit):
    page = visit(reduced_motion="reduce")
    run = at_rest(page).get_attribute("data-run")
    click_word(page, "dog")
    expect(page.locator(".neighbours")).to_contain_text("wolf")
    for name in ("More views", "3-D", "context", "UMAP"):
        button(page, name).click()
    expect(page.locator(".caption")).to_contain_text("UMAP of the context vectors")
    assert np.shape(on_map(page, "scene.points"))[1] == 3
    button(page, "Heatmap").click()
    expect(page.get_by_role("img", name="A table of the cosine")).to_be_visible()
    assert page.locator(".player").get_attribute("data-run") == run


def test_a_long_run_streams_stops_and_continues(visit):
    page = visit("/?sentences=20000&epochs=500&k=20&dim=100")
    page.wait_for_selector(".player[data-state=training]:not([data-frame='0'])")
    button(page, "Stop").click()
    page.wait_for_selector(".player[data-state=stopped][data-still=true]")
    frames = page.locator(".player").get_attribute("data-frames")
    button(page, "Continue").click()
    page.wait_for_selector(f".player[data-state=training]:not([data-frames='{frames}'])")
    button(page, "Stop").click()
    page.wait_for_selector(".player[data-state=stopped]")


def test_a_run_that_blows_up_says_what_to_change(visit):
    page = visit("/?learning_rate=10&k=25")
    expect(page.locator(".player .problem")).to_contain_text("learning rate")
    page.wait_for_selector(".player[data-state=failed]")
    assert np.isfinite(on_map(page, "scene.points")).all()


def test_zooming_in_keeps_words_in_view_and_heads_for_the_chosen_one(visit):
    page = visit(reduced_motion="reduce")
    at_rest(page)

    def words_after_zooming():
        for _ in range(6):
            button(page, "Zoom in").click()
        page.wait_for_timeout(300)
        words = on_map(page, "scene.words")
        return {words[word] for word in on_map(page, "visible")}

    everything, unchosen = set(on_map(page, "scene.words")), words_after_zooming()
    assert set() < unchosen < everything
    button(page, "Show the whole map").click()
    page.wait_for_timeout(300)
    click_word(page, word := min(everything - unchosen))
    expect(page.locator(".neighbours h3")).to_have_text(word)
    assert word in words_after_zooming()


def test_an_upload_gets_named_clusters_and_more_labels_on_zoom(visit):
    random = np.random.default_rng(0)
    names = [
        "".join(letters) for letters in itertools.product("bdfgklmnpr", "aeiou", "stvxz", "aeio")
    ]
    themes = np.reshape(names, (10, -1))
    text = ".\n\n".join(" ".join(random.choice(themes[n // 30 % 10], 12)) for n in range(3000))
    page = visit(reduced_motion="reduce")
    upload(page, text)
    at_rest(page, "[data-projection=umap]")
    labels = on_map(page, "placed")
    assert sum("group" in label for label in labels) == 10
    assert overlaps(labels) == []

    button(page, "PCA").click()
    at_rest(page, "[data-projection=pca]")
    before = {label["text"] for label in on_map(page, "placed")}
    for _ in range(2):
        button(page, "Zoom in").click()
    page.wait_for_timeout(300)
    assert {label["text"] for label in on_map(page, "placed")} - before

    hidden = min(set(names) - set(on_map(page, "scene.words")))
    page.get_by_placeholder("Find a word").fill(hidden.upper())
    page.keyboard.press("Enter")
    expect(page.locator(".neighbours h3")).to_have_text(hidden)


def test_two_words_get_a_map_and_a_word_about_umap(visit):
    page = visit("/?projection=umap", reduced_motion="reduce")
    upload(page, "dog cat.\n\n" * 40)
    expect(page.locator(".player .problem")).to_contain_text("UMAP needs at least 5 words")
    at_rest(page, "[data-projection=pca][data-labels='2']")


def test_a_phone_does_not_scroll_sideways(visit):
    page = visit(viewport={"width": 390, "height": 800}, reduced_motion="reduce")
    at_rest(page)
    for part in page.locator(".player .card, .player button:visible, .w2v-picture").all():
        box = part.bounding_box()
        assert box["x"] >= 0 and box["x"] + box["width"] <= 390
    assert page.get_by_label("Moment of training").bounding_box()["width"] > 300


def test_the_saved_animation_plays_offline_and_saves_pictures(browser, tmp_path):
    corpus = Corpus.from_sentences("<i>odd</i>", [AWKWARD[:3], AWKWARD[3:]] * 200)
    path = tmp_path / "animation.html"
    path.write_text(animation_html(finish(Run(corpus, Settings(subsample=0)).steps())), "utf-8")
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto(path.as_uri())
        at_rest(page)
        expect(page.locator("h1")).to_contain_text("<i>odd</i>")
        click_word(page, "null")
        expect(page.locator(".neighbours")).to_contain_text("</script>")

        button(page, "Save the map").click()
        saved = {}
        for kind in ("SVG", "PNG"):
            with page.expect_download() as download:
                button(page, kind).click()
            saved[kind] = download.value.path().read_bytes()
    assert saved["PNG"].startswith(b"\x89PNG")
    texts = list(ElementTree.fromstring(saved["SVG"]).itertext())
    assert set(texts[:-2]) == set(AWKWARD)
    assert texts[-2].startswith("PCA of the centre") and "word2vec on <i>odd</i>" in texts[-1]


def test_neighbours_cover_no_word_and_a_clicked_one_ends_with_its_run(visit):
    page = visit(reduced_motion="reduce")
    at_rest(page)
    click_word(page, "dog")
    strip, canvas = page.locator(".neighbours"), page.locator(".stage canvas").first
    expect(strip).to_contain_text("wolf")
    assert not overlap(strip.bounding_box(), canvas.bounding_box())
    page.get_by_role("slider", name="Negatives").press("ArrowLeft")
    expect(strip).to_be_hidden()

    page.get_by_placeholder("Find a word").fill("cat")
    page.keyboard.press("Enter")
    expect(strip).to_contain_text("wolf")
    page.get_by_role("slider", name="Negatives").press("ArrowLeft")
    at_rest(page, "[data-k='3']")
    expect(strip.locator("h3")).to_have_text("cat")
    page.keyboard.press("Escape")
    expect(strip).to_be_hidden()


def test_a_zoomed_map_follows_its_word_into_the_next_run(visit):
    page = visit("/?window=1&word=dog", reduced_motion="reduce")
    at_rest(page)
    for _ in range(6):
        button(page, "Zoom in").click()
    page.get_by_role("slider", name="Window").press("End")
    at_rest(page, ":not([data-window='1'])")
    assert on_map(page, "scene.focus") in on_map(page, "visible")

    stray = visit("/?zoom=30&pan_x=1&pan_y=1", reduced_motion="reduce")
    at_rest(stray, ":not([data-labels='0'])")


def test_a_real_text_stays_in_umap_after_a_step_and_the_switch_tells_the_truth(visit):
    page = visit("/?corpus=speeches&first_year=2000", reduced_motion="reduce")
    last = int(at_rest(page, "[data-projection=umap]").get_attribute("data-frame"))
    page.keyboard.press("ArrowLeft")
    assert at_rest(page, f"[data-frame='{last - 1}']").get_attribute("data-projection") == "umap"
    expect(page.locator(".caption")).to_contain_text("UMAP of the centre vectors. ")
    lit = page.locator(".player").evaluate(
        """({player}) => {
          player.seek(10);
          player.tick(performance.now());
          const lit = player.stage.switches.projection.querySelector("[aria-pressed=true]");
          return [player.stage.projection, lit.textContent];
        }"""
    )
    assert lit == ["pca", "PCA"]


def test_umap_shows_a_collapse_as_one(visit):
    page = visit("/?k=0&projection=umap", reduced_motion="reduce")
    at_rest(page, "[data-projection=umap]")
    expect(page.locator(".caption")).to_contain_text("almost identical")
    assert np.ptp(on_map(page, "dots"), axis=0).max() < 100


def test_keys_still_work_after_a_click_on_a_tick_box(visit):
    page = visit()
    at_rest(page)
    button(page, "More views").click()
    page.get_by_label("log time").click()
    page.keyboard.press("Space")
    expect(button(page, "Pause (space)")).to_be_visible()
    expect(page.get_by_label("log time")).not_to_be_checked()


@pytest.mark.parametrize("module", ["player.js", "camera.js"])
def test_a_failed_fetch_is_tried_again(visit, module):
    page, failed = visit(reduced_motion="reduce"), []
    page.route(f"**/{module}", lambda route: failed.append(route.abort()), times=1)
    page.reload()
    at_rest(page)
    assert failed


def test_a_saved_curve_has_a_title_and_a_key(visit):
    page = visit(reduced_motion="reduce")
    at_rest(page)
    button(page, "Save the loss curve").click()
    with page.expect_download() as download:
        button(page, "SVG").click()
    texts = set(ElementTree.parse(download.value.path()).getroot().itertext())
    assert {"Loss over training", "loss", "true pairs", "negatives"} <= texts


def test_a_head_start_is_not_called_untrained(visit):
    page = visit("/?corpus=topics&start=english&paused=0")
    at_rest(page, "[data-frame='0']")
    expect(page.locator(".moment")).to_have_text("the head start")
