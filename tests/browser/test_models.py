"""Choosing another model on the Playground."""

from playwright.sync_api import expect

from tests.browser.playground import at_rest, cosines


def test_each_model_brings_its_own_settings_and_loss_and_keeps_the_others(visit):
    page = visit("/?k=9&paused=1")
    page.get_by_role("button", name="More settings").click()
    page.get_by_role("tab", name="Model").click()
    negatives = page.locator(".player").get_by_role("slider", name="Negatives (k)")
    for model, loss, own in [
        ("counts", "Share unexplained", "Context smoothing"),
        ("GloVe", "Weighted error", "Fit pairs that never meet"),
    ]:
        page.get_by_role("radio", name=model, exact=True).click()
        expect(page.locator(".card.loss h3")).to_have_text(loss)
        expect(page.get_by_text(own)).to_be_visible()
        expect(page.get_by_text("Architecture")).to_have_count(0)
        expect(negatives).to_have_count(0)
        at_rest(page)
        same, different = cosines(page, "topic")
        assert same - different > 0.2 and f"model={model.lower()}" in page.url

    page.get_by_role("radio", name="word2vec", exact=True).click()
    expect(negatives).to_have_value("9")
