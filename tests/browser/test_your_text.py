import random
import re

from playwright.sync_api import expect

from benchmarks.live_app import settle

PREPARATION = "/your_text?step=Phrases"


def story(hero, sentences):
    """Twelve words a sentence."""
    chance = random.Random(0)
    words = [first + second for first in "bcdfghklmnprst" for second in ("at", "en", "ix", "ox")]
    return "\n".join(
        " ".join([*chance.choices(words, k=10), hero if n % 10 == 0 else "tat tat"]) + "."
        for n in range(sentences)
    )


def drop(page, files):
    page.locator("input[type=file]").set_input_files(
        [
            {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
            for name, text in files.items()
        ]
    )


def expect_words(page, count):
    expect(page.locator(".shares-key")).to_contain_text(re.compile(f"^{count:,} words"))
    settle(page)


def ask(page, word):
    page.get_by_role("textbox", name="Where did my word go?").fill(word)
    page.keyboard.press("Enter")
    return page.get_by_test_id("stAlert").filter(has_text=f"“{word}”")


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    settle(page)


def choose(page, label, option):
    settle(page)
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option).click()
    settle(page)


def go_to(page, name):
    page.get_by_role("link", name=name).first.click()
    settle(page)


def test_it_opens_on_a_sample_and_every_step_answers(visit):
    page = visit(PREPARATION)
    expect(page.locator(".ranking .above", has_text="united states")).to_be_visible()
    expect(page.locator(".ranking .below", has_text="of the")).to_be_visible()
    expect(page.locator(".ranking .above", has_text=re.compile("has been| than"))).to_have_count(0)
    open_tab(page, "Subsampling")
    expect(page.locator(".prepared del").first).to_be_visible()
    page.get_by_role("slider", name="Subsampling").press("Home")
    expect(page.get_by_text("100% of the text is left")).to_be_visible()
    expect(page.locator(".prepared del")).to_have_count(0)
    open_tab(page, "Words")
    page.get_by_role("button", name="Add English function words").click()
    expect(page.locator(".shares-key")).to_contain_text("removed")
    expect(ask(page, "the")).to_contain_text("stop list")


def test_counts_hold_while_retraining_and_change_with_other_text_of_the_same_name(visit):
    page = visit(PREPARATION)
    drop(page, {"a.txt": story("ada quill", 300)})
    expect_words(page, 3600)
    for _ in range(2):
        go_to(page, "Playground")
        page.get_by_role("slider", name="Negatives").press("ArrowRight")
        settle(page)
        go_to(page, "Your text")
        expect_words(page, 3600)
    drop(page, {"a.txt": story("bram reed", 400)})
    expect_words(page, 4800)
    expect(ask(page, "ada")).to_contain_text("not in the text")
    go_to(page, "Playground")
    expect(page.locator(".clusters")).to_contain_text("bram")
    expect(page.locator(".clusters")).not_to_contain_text("ada")


def test_text_and_settings_survive_every_page_and_reach_nobody_else(visit):
    page = visit(PREPARATION + "&window=7")
    drop(page, {"diary.txt": story("ada quill", 300)})
    expect_words(page, 3600)
    for name in ("Playground", "Experiments", "Inside", "Explore", "Lessons", "Your text"):
        go_to(page, name)
        expect(page.get_by_test_id("stException")).to_have_count(0)
    expect_words(page, 3600)
    open_tab(page, "Training")
    expect(page.locator(".st-key-knob_chosen_window")).to_contain_text("7")
    expect(page.locator(".st-key-knob_chosen_window")).not_to_contain_text("automatic")

    stranger = visit(page.url)
    expect(stranger.get_by_text("A sample")).to_be_visible()
    expect(stranger.get_by_text("diary")).to_have_count(0)
    expect(ask(stranger, "ada_quill")).not_to_contain_text("has a vector")


def test_bad_files_are_named_and_the_text_before_them_stays(visit):
    page = visit(PREPARATION)
    drop(page, {"<b>x.txt": story("ada quill", 300), "[a](b) $a$.txt": ""})
    expect(page.get_by_role("heading", name="<b>x.txt")).to_be_visible()
    expect(page.get_by_text("Left out [a](b) $a$.txt: it is empty")).to_be_visible()
    for text, cause in {"... !!!": "no words", "all of them differ": "only once"}.items():
        settle(page)
        drop(page, {"bad.txt": text})
        expect(page.get_by_text(re.compile(f"bad.txt.*{cause}"))).to_be_visible()
        expect_words(page, 3600)
    page.get_by_role("button", name="Carry on with <b>x.txt").click()
    expect(page.get_by_text("bad.txt")).to_have_count(0)
    expect_words(page, 3600)


def test_columns_and_encoding_can_be_changed_and_text_can_be_pasted(visit):
    page = visit(PREPARATION)
    lines = story("café noir", 300).split("\n")
    drop(page, {"a.csv": "title;body\n" + "".join(f"{s[:7]};{s}\n" for s in lines)})
    expect_words(page, 3600)
    expect(ask(page, "café")).to_contain_text("café_noir")
    page.get_by_role("button", name="See or change columns").click()
    choose(page, "Encoding", "windows-1252")
    expect(ask(page, "café")).to_contain_text("not in the text")
    choose(page, "Text columns", "title")
    expect_words(page, 4200)
    choose(page, "Header row", "(none)")
    expect_words(page, 3601)

    page.get_by_text("Or paste it").click()
    page.get_by_label("Text to paste").fill(story("ada quill", 50) + " one more")
    page.get_by_role("button", name="Use this text").click()
    expect_words(page, 602)
    expect(page.get_by_role("combobox", name="Encoding")).to_have_count(0)


def test_a_left_out_file_is_announced_once_and_an_empty_one_keeps_the_pickers(visit):
    page = visit(PREPARATION)
    lines = story("ada quill", 300).split("\n")
    table = "title;body\n" + "".join(f"{s[:7]};{s}\n" for s in lines)
    drop(page, {"a.csv": table, "empty.txt": ""})
    expect(page.get_by_text("Left out empty.txt")).to_be_visible()
    go_to(page, "Playground")
    expect(page.locator(".clusters")).to_be_visible()
    expect(page.get_by_text("Left out empty.txt")).to_have_count(0)

    go_to(page, "Your text")
    drop(page, {"blank.txt": ""})
    expect(page.get_by_text("blank.txt: it is empty")).to_be_visible()
    settle(page)
    open_tab(page, "Files")
    choose(page, "Text columns", "title")
    expect_words(page, 4200)
    expect(page.get_by_text("blank.txt")).to_have_count(0)
    page.get_by_role("button", name="Dismiss").click()
    expect(page.get_by_text("Left out empty.txt")).to_have_count(0)


def test_each_table_keeps_its_own_columns(visit):
    page = visit(PREPARATION)
    lines = story("ada quill", 100).split("\n")
    table = "title;body\n" + "".join(f"{s[:7]};{s}\n" for s in lines)
    drop(page, {"a.csv": table, "b.csv": table, "c.csv": table})
    expect_words(page, 3600)
    open_tab(page, "Files")
    choose(page, "File", "b.csv")
    choose(page, "Text columns", "title")
    expect_words(page, 3800)
    page.get_by_role("button", name="Use these columns in the 2 other tables").click()
    expect_words(page, 4200)
    choose(page, "File", "c.csv")
    choose(page, "Label column", "(none)")
    expect_words(page, 4200)
