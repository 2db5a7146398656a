"""Closed tabs arrive when they are opened, or once typing stops, and long work shows its steps."""

from playwright.sync_api import expect

from benchmarks.ledgers import forecasts
from tests.browser.actions import drop, open_drawer, paste, settled


def test_an_open_tab_follows_the_ledger_and_the_closed_ones_arrive_for_printing(page):
    report = paste(page, "probability,outcome\n0.8,yes\n0.3,no")
    page.get_by_role("tab", name="Brier scores").click()
    scores = page.locator("#parts-scores")
    expect(scores).to_contain_text("0.0650")
    page.locator("#ledger").press("Control+End")
    page.keyboard.type("\n0.5,no")
    expect(scores).to_contain_text("0.1267")
    expect(scores).to_be_visible()
    expect(page.locator("[data-held-back]")).to_have_count(0)
    expect(report.locator("#parts-calibration")).to_contain_text("Calibration is whether")


def test_the_open_tab_and_drawer_outlast_a_question_about_a_half_typed_row(page):
    paste(page, "outcome,domain,probability\nyes,work,80%\nno,home,30%")
    page.get_by_role("tab", name="Brier scores").click()
    open_drawer(page, "filter")
    page.locator("#ledger").press("Control+End")
    page.keyboard.type("\nno,home,1")
    expect(settled(page, "error")).to_contain_text("a bare 1")
    page.keyboard.type("0%")
    expect(page.locator("#parts-scores")).to_contain_text("0.0467")
    expect(page.locator("#parts-scores")).to_be_visible()
    expect(page.locator("#drawer-filter")).to_have_attribute("open", "")


def test_a_large_ledger_shows_the_step_that_it_has_reached(page):
    page.evaluate(
        """() => {
          const line = document.getElementById("engine");
          const note = () => steps.push([line.innerText, line.querySelector("progress").value]);
          window.steps = [];
          new MutationObserver(note).observe(line, { subtree: true, childList: true });
        }"""
    )
    drop(page, {"large.csv": forecasts(120_000, is_distinct=True).encode()})
    shown = [share for text, share in page.evaluate("steps") if "Grading 120,000 rows" in text]
    assert set(shown) == {0.5}
