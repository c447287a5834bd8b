import csv
import io
import re

from playwright.sync_api import expect

from benchmarks.live_app import PROJECTOR, settle
from tests.reviews import SUBJECTS, as_table, review_rows

REPAIRS = re.compile(SUBJECTS["repairs"].replace(" ", "|"))


def drop(page, name, content):
    file = {"name": name, "mimeType": "text/plain", "buffer": content}
    page.locator("input[type=file]").first.set_input_files(file)
    expect(page.get_by_role("heading", name="reviews.csv")).to_be_visible()
    settle(page)


def listed(page):
    return page.locator(".theme-list tbody tr")


def press(page, name, role="button"):
    page.get_by_role(role, name=name).locator("visible=true").first.click()
    settle(page)


def set_count(page, count):
    press(page, "Adjust")
    page.get_by_role("spinbutton", name="Number of themes").fill(str(count))
    page.keyboard.press("Enter")
    settle(page)
    page.keyboard.press("Escape")


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("button", name=name).locator("visible=true").first.click()
    return started.value.path().read_bytes()


def test_from_a_sample_to_one_star_reviews_and_their_words(visit):
    page = visit("/your_text")
    expect(listed(page).filter(has_text="tax")).to_be_visible()
    for part in (page.locator(".still canvas"), page.locator(".st-key-theme_panel")):
        box = part.bounding_box()
        assert box["y"] + box["height"] < PROJECTOR["height"]

    drop(page, "reviews.csv", as_table(review_rows()))
    expect(page.get_by_text("1 repeats an earlier row")).to_be_visible()
    set_count(page, 4)
    expect(listed(page).filter(has_text=REPAIRS)).to_contain_text("1.00")
    page.get_by_role("radio", name="1", exact=True).click()
    expect(listed(page)).to_have_count(1)
    listed(page).click()
    expect(page.locator(".quotations cite").first).to_contain_text("reviews.csv, row ")
    press(page, "60 rows")
    expect(page.get_by_role("dialog")).to_contain_text("60 rows where stars is 1")
    press(page, "Close")

    page.locator("p.words").get_by_role("button", name="refund").click()
    uses = sum("refund" in row[3] for row in review_rows())
    expect(page.locator(".concordance p")).to_have_count(uses)
    page.get_by_role("textbox", name="Filter the uses").fill("warranty")
    page.keyboard.press("Enter")
    both = sum("refund" in row[3] and "warranty" in row[3] for row in review_rows())
    expect(page.locator(".concordance p")).to_have_count(both)
    assert len(download(page, "CSV").splitlines()) == 1 + both
    press(page, "Close")

    press(page, "Search", "tab")
    page.get_by_role("textbox", name="Search the text").fill("script")
    page.keyboard.press("Enter")
    expect(page.locator(".quotations")).to_contain_text("<script>x</script>")
    assert "music" not in page.url


def test_edits_outlast_retraining_a_reload_and_a_project_file(visit):
    page = visit("/your_text?step=Files")
    drop(page, "reviews.csv", as_table(review_rows()))
    press(page, "Themes", "tab")
    set_count(page, 4)
    listed(page).filter(has_text=REPAIRS).click()
    press(page, "Rename")
    name = "<b>Faults</b> *1*"
    page.get_by_role("textbox", name="Name").fill(name)
    page.keyboard.press("Enter")
    settle(page)
    press(page, "Hide")
    expect(listed(page)).to_have_count(4)  # with the row for no theme
    press(page, "Undo hide")
    press(page, "All themes")

    page.goto(page.url + "&seed=5&window=3")
    expect(listed(page).filter(has_text=name)).to_contain_text("1.00")
    settle(page)
    set_count(page, 30)
    expect(page.get_by_text("which these edits do not fit")).to_be_visible()
    press(page, "Keep these")
    expect(page.get_by_text("which these edits do not fit")).to_have_count(0)
    expect(listed(page)).to_have_count(5)

    press(page, "Download")
    rows = list(csv.DictReader(io.StringIO(download(page, "CSV").decode("utf-8-sig"))))
    assert {row["theme"] for row in rows if row["stars"] == "1"} == {name}
    assert b"&lt;b&gt;Faults" in download(page, "Report")
    page.keyboard.press("Escape")
    press(page, "Project")
    project = download(page, "Save project")

    colleague = visit("/your_text?step=Files")
    drop(colleague, "saved.w2v", project)
    expect(listed(colleague).filter(has_text=name)).to_be_visible()
