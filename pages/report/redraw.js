// Replaces a panel's content, all but the controls that are in use. Those stay the same elements,
// since no script can copy an open menu, half a date or a box's undo history into a new one.
import { create, findAll } from "./dom.js";
import { copyEntry, defaultOf, isBox, isEdited } from "./entries.js";

// What tells a control from the others, in one drawing of a panel and in the next.
const NAMING_ATTRIBUTES = ["id", "data-prompt", "data-action"];

let isUnderWay = false;
/**
 * Its answer may be still to come, and Safari gives a clicked button no focus to know it by.
 * @type {Element | null}
 */
let lastClicked = null;
document.addEventListener(
  "click",
  ({ target }) => {
    lastClicked = target instanceof Element ? target.closest("button") : null;
  },
  { capture: true },
);

/** A box that has to be moved loses the focus for a moment, though the visitor has not left it. */
export function isRedrawing() {
  return isUnderWay;
}

/**
 * Returns the controls that it kept. The caller gives back the focus, if one had to be moved.
 * @param {Element} panel
 * @param {string} html
 */
export function redraw(panel, html) {
  const fresh = create("div", { innerHTML: html });
  const focused = document.activeElement;
  const edited = findAll(panel, "input, textarea, select", HTMLElement).filter(isEdited);
  const pairs = [...new Set([focused, lastClicked, ...edited])].flatMap((live) => {
    const twin = live && live !== panel && panel.contains(live) && twinOf(live, fresh);
    return twin ? [{ live, twin }] : [];
  });
  isUnderWay = true;
  try {
    /** @type {Element | undefined} */
    let placeOfFocused;
    for (const { live, twin } of pairs) {
      update(live, twin, live === focused);
      if (live === focused) placeOfFocused = twin;
      else twin.replaceWith(live);
    }
    if (focused && placeOfFocused) replaceAround(panel, focused, fresh, placeOfFocused);
    else if (pairs.length || edited.length) panel.replaceChildren(...fresh.childNodes);
    else replaceChanged(panel, fresh);
  } finally {
    isUnderWay = false;
  }
  return pairs.map(({ live }) => live);
}

/**
 * A typed row leaves most of a panel as it was, and what stays needs no styling or layout.
 * @param {Element} panel
 * @param {Element} fresh
 */
function replaceChanged(panel, fresh) {
  const [olds, news] = [[...panel.childNodes], [...fresh.childNodes]];
  if (olds.length !== news.length) {
    panel.replaceChildren(...news);
    return;
  }
  // A part that is held back belongs to one report, even where its placeholder is the same.
  const waiting = findAll(panel, "[data-held-back]", HTMLElement);
  for (const [at, old] of olds.entries()) {
    const isWaiting = waiting.some((slot) => old.contains(slot));
    if (isWaiting || !old.isEqualNode(news[at])) old.replaceWith(news[at]);
  }
}

/**
 * @param {Element} live
 * @param {Element} fresh
 * @returns {Element | null}
 */
function twinOf(live, fresh) {
  if (live.matches("details[id] > summary")) {
    return fresh.querySelector(`#${CSS.escape(live.parentElement?.id ?? "")} > summary`);
  }
  const name = NAMING_ATTRIBUTES.find((each) => live.hasAttribute(each));
  if (!name) return null;
  const value = CSS.escape(live.getAttribute(name) ?? "");
  const twin = fresh.querySelector(`${live.localName}[${name}="${value}"]`);
  return twin?.getAttribute("type") === live.getAttribute("type") ? twin : null;
}

/**
 * Makes a control say what its twin does. An edit stands, unless the visitor has left it and
 * Python has something new to put there.
 * @param {Element} live
 * @param {Element} twin
 * @param {boolean} hasFocus
 */
function update(live, twin, hasFocus) {
  const keepsEdit = isEdited(live) && (hasFocus || defaultOf(live) === defaultOf(twin));
  const chosen = live instanceof HTMLSelectElement ? live.value : "";
  copyAttributes(live, twin);
  if (live.innerHTML !== twin.innerHTML) live.replaceChildren(...twin.cloneNode(true).childNodes);
  if (keepsEdit && live instanceof HTMLSelectElement && live.value !== chosen) live.value = chosen;
  const hasLostChoice = live instanceof HTMLSelectElement && live.selectedIndex < 0;
  if (!keepsEdit || hasLostChoice) copyEntry(live, twin);
}

/**
 * @param {Element} live
 * @param {Element} twin
 */
function copyAttributes(live, twin) {
  for (const name of live.getAttributeNames()) {
    // Closing a drawer would take the focus from the control inside it.
    if (!twin.hasAttribute(name) && name !== "open") live.removeAttribute(name);
  }
  for (const { name, value } of twin.attributes) {
    if (live.getAttribute(name) !== value) live.setAttribute(name, value);
  }
}

/**
 * Leaves `live` and its ancestors in the page, if its twin has ancestors of the same sorts.
 * @param {Element} panel
 * @param {Element} live
 * @param {Element} fresh
 * @param {Element} twin
 */
function replaceAround(panel, live, fresh, twin) {
  const [livePath, freshPath] = [pathTo(live, panel), pathTo(twin, fresh)];
  /** @param {Element[]} path */
  const sortsOf = (path) => path.map((step) => step.localName).join();
  if (sortsOf(livePath) !== sortsOf(freshPath)) {
    const caret = isBox(live) && live.selectionStart !== null ? caretOf(live) : null;
    twin.replaceWith(live);
    panel.replaceChildren(...fresh.childNodes);
    if (caret && isBox(live)) live.setSelectionRange(...caret);
    return;
  }
  for (const [depth, step] of livePath.entries()) {
    copyAttributes(step, freshPath[depth]);
    replaceSiblings(step, freshPath[depth]);
  }
}

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} box
 * @returns {Parameters<HTMLInputElement["setSelectionRange"]>}
 */
function caretOf(box) {
  return [box.selectionStart, box.selectionEnd, box.selectionDirection ?? undefined];
}

/**
 * From a child of `root` down to `element`.
 * @param {Element} element
 * @param {Element} root
 * @returns {Element[]}
 */
function pathTo(element, root) {
  const parent = element.parentElement;
  return parent && parent !== root ? [...pathTo(parent, root), element] : [element];
}

/**
 * @param {Element} live
 * @param {Element} twin
 */
function replaceSiblings(live, twin) {
  while (live.previousSibling) live.previousSibling.remove();
  while (live.nextSibling) live.nextSibling.remove();
  const siblings = [...(twin.parentNode?.childNodes ?? [])];
  const place = siblings.indexOf(twin);
  live.before(...siblings.slice(0, place));
  live.after(...siblings.slice(place + 1));
}
