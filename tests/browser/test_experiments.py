import csv
import io

from playwright.sync_api import expect

from benchmarks.live_app import settle
from w2v_core.corpus.builtin.synthetic import grammar
from w2v_core.settings import Settings
from w2v_ui.cli import main


def effect(page):
    return page.locator(".st-key-effect")


def downloaded(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    return untimed(download.value.path().read_text())


def untimed(text):
    return [row | {"seconds": ""} for row in csv.DictReader(io.StringIO(text))]


def test_it_opens_on_a_sweep_whose_csv_the_command_repeats(visit, capsys):
    page = visit("/experiments")
    expect(effect(page)).to_contain_text("A real effect: the topic gap rises")
    expect(page.locator(".still[data-labels]")).to_have_count(6)
    assert main(["sweep", "grammar", "--setting", "window"]) == 0
    results = downloaded(page)
    assert len(results) == 30 and results == untimed(capsys.readouterr().out)


def test_one_click_changes_the_sweep_and_the_link_repeats_it(visit):
    page = visit("/experiments?corpus=topics&values=1,3&seeds=3")
    page.get_by_role("radio", name="k", exact=True).click()
    expect(page.get_by_role("heading", name="k = 20")).to_be_visible()
    page.get_by_role("radio", name="Purity").click()
    expect(effect(page)).to_contain_text("topic purity")
    settle(page)
    again = visit(page.url)
    expect(effect(again)).to_have_text(effect(page).inner_text())
    expect(again.get_by_role("heading", name="k = 20")).to_be_visible()


def test_bad_values_and_failed_runs_are_explained(visit):
    page = visit("/experiments?sweep=learning_rate&values=0.02,99&seeds=3&k=25")
    expect(page.get_by_text("must be a number from")).to_be_visible()
    page.get_by_role("textbox", name="Values").fill("0.02, 10")
    page.keyboard.press("Enter")
    expect(page.get_by_text("learning_rate = 10 failed in 3 of 3 runs")).to_be_visible()
    expect(page.locator(".still[data-labels]")).to_have_count(1)


def test_a_long_sweep_asks_first_and_can_be_stopped_and_continued(visit):
    page = visit("/experiments?sweep=epochs&values=1,999,1000&seeds=30")
    expect(page.get_by_text("Start the sweep (about")).to_be_visible()
    page.get_by_role("button", name="Start").click()
    expect(page.get_by_role("heading", name="epochs = 1", exact=True)).to_be_visible()
    page.get_by_role("button", name="Stop", exact=True).last.click()
    expect(page.get_by_text("Sweeping: stopped at")).to_be_visible()
    assert 1 <= len(downloaded(page)) < 90
    page.get_by_role("button", name="Continue").click()
    expect(page.get_by_text("of 90: epochs")).to_be_visible()
    page.get_by_role("button", name="Stop", exact=True).last.click()
    expect(page.get_by_text("Sweeping: stopped at")).to_be_visible()


def test_a_sweep_stops_when_its_tab_is_left_and_its_choices_stay(visit):
    page = visit("/experiments?sweep=epochs&values=1,998,1000&seeds=30")
    page.get_by_role("button", name="Start").click()
    expect(page.get_by_text("of 90: epochs")).to_be_visible()
    page.get_by_role("tab", name="Compare").click()
    expect(page.get_by_text("Now move a slider")).to_be_visible()
    page.get_by_role("tab", name="Sweep").click()
    expect(page.get_by_text("Sweeping: stopped at")).to_be_visible()
    expect(page.get_by_role("textbox", name="Values")).to_have_value("1,998,1000")


def test_a_pinned_run_stays_while_a_slider_moves(visit):
    page = visit("/experiments?experiment=Compare&window=10")
    expect(page.get_by_text("Now move a slider")).to_be_visible()
    page.get_by_role("slider", name="Window").press("Home")
    expect(page.get_by_role("heading", name="Pinned: window 10")).to_be_visible()
    expect(page.get_by_role("heading", name="Now: window 1", exact=True)).to_be_visible()
    expect(page.get_by_text("Nearest when pinned")).to_be_visible()
    page.get_by_role("button", name="Pin this run").click()
    expect(page.get_by_text("Now move a slider")).to_be_visible()


def test_the_overfitting_tab_opens_on_overfitting(visit):
    page = visit("/experiments?experiment=Overfitting")
    expect(page.get_by_text("It overfits:")).to_be_visible()


def test_an_upload_is_swept_and_its_labels_stay_text(visit):
    corpus = grammar(Settings(sentences=400))
    topic_of, names = corpus.groupings["topic"].labels, ["<b>x</b>", "$a$", "[a](b)", "**null**"]
    table = ["text,kind"] + [
        f"{corpus.sentence_text(i)},{names[topic_of[corpus.sentence(i)].max()]}" for i in range(400)
    ]
    page = visit("/your_text")
    page.locator("input[type=file]").set_input_files(
        {"name": "kinds.csv", "mimeType": "text/csv", "buffer": "\n".join(table).encode()}
    )
    page.wait_for_url(lambda url: "corpus=own" in url)
    settle(page)
    page.get_by_role("link", name="Experiments").click()
    expect(effect(page)).to_contain_text("label gap")
    for name in names:
        expect(page.get_by_text("Each dot is a word")).to_contain_text(name)
