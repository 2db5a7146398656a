"""Each embed in a blog, on a phone and on a desktop: its text can be read, and stays in its box."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import hosting
from tests.cards import LEDGERS, SITE, frame_address, share_reply

SCREENS = [(width, scheme) for width in (390, 1200) for scheme in ("light", "dark")]
BLOG = """<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<style>
:root { color-scheme: light dark }
body { max-width: 760px; margin: auto; padding: 20px; font: 19px/1.7 Georgia, serif }
section > svg { max-width: 100%; height: auto }
td, th { padding: 1em; border: 2px solid red }
</style>"""
# The size on screen of the smallest text, and all that is outside the box or over other text.
MEASURE = """(root) => {
  const box = root.getBoundingClientRect(), faults = [], seen = [];
  const isOutside = (inner, outer) => inner.left < outer.left - 1 || inner.right > outer.right + 1
    || inner.top < outer.top - 1 || inner.bottom > outer.bottom + 1;
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 4;
  let smallest = Infinity;
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { parentElement: element, data } = texts.currentNode, range = new Range();
    if (!data.trim() || !element.checkVisibility() || element.closest("title")) continue;
    const matrix = element.getScreenCTM?.(), scale = matrix ? Math.hypot(matrix.a, matrix.b) : 1;
    smallest = Math.min(smallest, parseFloat(getComputedStyle(element).fontSize) * scale);
    if (element.closest(".scroll")) continue;
    range.selectNode(texts.currentNode);
    for (const line of matrix ? [element.getBoundingClientRect()] : range.getClientRects()) {
      if (isOutside(line, box)) faults.push(`outside: ${data}`);
      if (seen.some((other) => overlap(line, other))) faults.push(`over other text: ${data}`);
      seen.push(line);
    }
  }
  for (const shape of root.querySelectorAll("svg *")) {
    const place = shape.getBoundingClientRect();
    const drawing = shape.ownerSVGElement.getBoundingClientRect();
    if (place.width && (isOutside(place, drawing) || isOutside(place, box))) {
      faults.push(`outside: ${shape.outerHTML}`);
    }
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  return { smallest: Math.round(smallest * 100) / 100, faults };
}"""


@pytest.fixture(scope="module")
def replies():
    return {name: share_reply(text, title=f"A card of {name}") for name, text in LEDGERS.items()}


@pytest.mark.parametrize("embed", ["snippet", "tall_svg", "svg"])
def test_each_card_can_be_read_and_stays_in_its_box(new_page, replies, embed):
    page = new_page()
    posts = (f"<p>Before.</p><section>{reply[embed]}</section>" for reply in replies.values())
    page.set_content(BLOG + "".join(posts))
    for width, scheme in SCREENS:
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=scheme)
        found = page.eval_on_selector_all("section > *", f"(cards) => cards.map({MEASURE})")
        for name, card in zip(replies, found, strict=True):
            assert card["faults"] == [], (name, width)
            # An image cannot reflow, which is why a phone has the tall card.
            if (embed, width) != ("svg", 390):
                assert card["smallest"] >= 12, (name, width)


def test_an_image_stays_in_its_box_in_a_wider_font(new_page, replies):
    page = new_page()
    images = (replies["coach"][shape] for shape in ("svg", "tall_svg"))
    page.set_content(
        f"<style>svg > text {{ font-family: Verdana, 'DejaVu Sans' }}</style>{''.join(images)}"
    )
    found = page.eval_on_selector_all("svg", f"(cards) => cards.map({MEASURE})")
    assert [card["faults"] for card in found] == [[], []]


def test_each_still_can_be_read_and_stays_in_its_box(new_page, site, replies):
    page = new_page()
    for number, (name, reply) in enumerate(replies.items()):
        # With another query, the page is loaded before `goto` returns.
        page.goto(frame_address(reply["frame"]).replace(SITE, site).replace("#", f"?{number}#"))
        expect(page.locator("#title")).to_have_text(f"A card of {name}")
        for width in (320, 760):
            page.set_viewport_size({"width": width, "height": 800})
            found = page.locator("body").evaluate(MEASURE)
            assert (found["faults"], found["smallest"] >= 12) == ([], True), (name, width, found)


@pytest.mark.parametrize("name", ["coach", "seattle-scoreboard"])
def test_a_frame_can_be_read_and_stays_in_its_box(new_page, site, name, tmp_path):
    frame = share_reply(LEDGERS[name], site=site)["frame"]
    (tmp_path / "index.html").write_text(BLOG + frame, encoding="utf-8")
    page = new_page()
    with hosting(tmp_path) as origin:
        page.goto(origin)
        inside = page.frame_locator("iframe")
        inside.locator("#recompute").click()
        expect(inside.locator("#report")).to_have_attribute("data-recomputed", "true")
        for width, scheme in SCREENS:
            page.set_viewport_size({"width": width, "height": 800})
            page.emulate_media(color_scheme=scheme)
            expect(inside.locator(".plot > svg:visible").first).to_have_attribute(
                "viewBox", "0 0 300 300" if width == 390 else "0 0 480 480"
            )
            found = inside.locator("body").evaluate(MEASURE)
            assert (found["faults"], found["smallest"] >= 12) == ([], True), (width, found)


def test_a_frame_with_no_ledger_does_not_link_to_the_demo(new_page, site):
    page = new_page()
    page.goto(f"{site}embed.html")
    expect(page.locator("#report")).to_contain_text("holds no ledger")
    expect(page.get_by_text("Check these numbers")).to_be_hidden()
