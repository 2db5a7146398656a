"""Three ways to put a report in a post: an image, a snippet of HTML, and a live frame."""

from urllib.parse import quote

from calibration_core.markup import tag
from calibration_core.publish.link import CHAT_LENGTH
from calibration_core.render import markdown
from calibration_core.render.card import Card
from calibration_core.render.card_html import card_html

SNIPPET_BYTES = 20_000
CARD_FILE = "calibration-card"


def markdown_embed(card: Card, link: str | None) -> str:
    image = f"![{markdown.escape(card.alt)}]({CARD_FILE}.png)"
    return f"[{image}]({quote(link, safe=':/?#=&%+')})" if link else image


def fits_snippet(card: Card, link: str) -> bool:
    """A short link always does. Leaving it out would save little."""
    if len(link) <= CHAT_LENGTH:
        return True
    return len(link) < SNIPPET_BYTES and len(card_html(card, link).encode()) < SNIPPET_BYTES


def frame_snippet(title: str, site: str, address: str) -> str:
    """`address` is all that follows the page's name. Without the script, the height stays."""
    frame = tag(
        "iframe",
        src=f"{site}embed.html{address}",
        title=title,
        loading="lazy",
        height=820,
        style="width:100%;max-width:760px;border:0",
        data_calibration_ledger=True,
    )
    return f"{frame}\n{tag('script', src=f'{site}embed-host.js', async_=True)}"
