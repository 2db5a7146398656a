// Lays out a still. Its words go in only as text, and its chart only as an image, which can run
// no script and fetch nothing.
import { svgAddress } from "../app/png.js";
import { create } from "../report/dom.js";

/** @import { Still } from "./still.js" */

/** @param {Still} still */
export function stillElements(still) {
  const verdict = holding("div", "verdict", [
    create("h2", { textContent: still.headline }),
    create("p", { textContent: still.evidence }),
  ]);
  const words = holding("div", "words", [verdict, ...paragraphs(still.badges, "badge")]);
  if (still.rows.length) words.append(table(still));
  words.append(...paragraphs(still.notes, "aside"));
  if (still.metrics.length) words.append(holding("dl", "scores", still.metrics.map(score)));
  return [
    ...paragraphs(still.warnings, "warning"),
    holding("div", "still", still.chart ? [words, chart(still)] : [words]),
    ...paragraphs(still.small_print, "aside"),
  ];
}

/**
 * @param {keyof HTMLElementTagNameMap} name
 * @param {string} className
 * @param {HTMLElement[]} children
 */
function holding(name, className, children) {
  const element = create(name, { className });
  element.append(...children);
  return element;
}

/**
 * @param {string[]} texts
 * @param {string} className
 */
function paragraphs(texts, className) {
  return texts.map((textContent) => create("p", { className, textContent }));
}

/** @param {string[]} metric */
function score([label, value]) {
  const parts = [create("dt", { textContent: label }), create("dd", { textContent: value })];
  return holding("div", "score", parts);
}

/** @param {Still} still */
function table({ header, rows, alignment }) {
  /**
   * @param {"th" | "td"} name
   * @param {string[]} texts
   */
  const cells = (name, texts) =>
    texts.map((textContent, column) =>
      create(name, { textContent, className: alignment[column] === "r" ? "number" : "" }),
    );
  const element = create("table", {});
  if (header.length) {
    const head = element.createTHead();
    head.insertRow().append(...cells("th", header));
  }
  const body = element.createTBody();
  for (const row of rows) body.insertRow().append(...cells("td", row));
  return element;
}

/**
 * An image cannot see the page's colours, so they are written into it, and again when they change.
 * @param {Still} still
 */
function chart({ chart: drawing, description }) {
  const image = create("img", { alt: description });
  function paint() {
    const theme = getComputedStyle(document.documentElement);
    const svg = drawing.replace(/="var\((--[\w-]+)\)"/g, (_, name) => {
      return `="${theme.getPropertyValue(name).trim()}"`;
    });
    // Opened in a tab of its own, a blob would have this site's origin. A data address has none.
    image.src = svgAddress(svg);
  }
  paint();
  matchMedia("screen and (prefers-color-scheme: dark)").addEventListener("change", paint);
  return image;
}
