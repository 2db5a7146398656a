// Opening one forecaster's report is a step in the browser's history, and Back undoes it.
import { byId, findAll } from "../report/dom.js";
import { currentInput, currentOpen } from "../shelf/current.js";
import { afterNextReport } from "./results.js";

/** @import { Options } from "../engine/grader.js" */

/**
 * What a step of the history showed. `scrolled` is set once the visitor has gone on from it.
 * @typedef {{ ledger: string | number, forecaster: unknown, scrolled?: number }} Step
 */

const report = byId("report", HTMLElement);

/** Tells this ledger from any other that is opened later. It holds none of its text. */
function ledgerOnShow() {
  return currentOpen().place?.id ?? currentInput().text.length;
}

/** @returns {Step} */
function stepOnShow() {
  return { ledger: ledgerOnShow(), forecaster: currentInput().options.forecaster ?? null };
}

function showTopOfReport() {
  const back = document.getElementById("everyone");
  (back ?? report).scrollIntoView();
  focusOn(report.querySelector(".verdict h2"));
}

/** @param {Element | null | undefined} element */
function focusOn(element) {
  if (!(element instanceof HTMLElement)) return;
  if (!(element instanceof HTMLButtonElement)) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

/**
 * @param {Step} step
 * @param {unknown} left The forecaster whose report was on show.
 */
function returnTo(step, left) {
  if (step.forecaster || step.scrolled === undefined) {
    showTopOfReport();
    return;
  }
  scrollTo(0, step.scrolled);
  const names = findAll(report, "[data-sortable] td button", HTMLButtonElement);
  const opener = names.find((button) => button.textContent === left);
  opener?.scrollIntoView({ block: "nearest" });
  focusOn(opener);
}

/**
 * Returns a `choose` that also moves through the history when it opens or leaves a person.
 * @param {(patch: Options) => void} choose
 * @returns {(patch: Options) => void}
 */
export function withSteps(choose) {
  addEventListener("popstate", ({ state }) => {
    /** @type {Step | undefined} */
    const step = state?.step;
    const shown = stepOnShow();
    if (!step || step.ledger !== shown.ledger || step.forecaster === shown.forecaster) return;
    choose({ forecaster: step.forecaster });
    afterNextReport(() => returnTo(step, shown.forecaster));
  });
  return (patch) => {
    const isStep = Object.keys(patch).join() === "forecaster";
    // Someone who is going through the filter's menu should stay at it.
    if (!isStep || document.activeElement instanceof HTMLSelectElement) {
      choose(patch);
      return;
    }
    const before = { ...stepOnShow(), scrolled: scrollY };
    choose(patch);
    const step = stepOnShow();
    // Choosing may have put a demo on the shelf, which gives it its id.
    history.replaceState({ ...history.state, step: { ...before, ledger: step.ledger } }, "");
    history.pushState({ ...history.state, step }, "");
    afterNextReport(showTopOfReport);
  };
}
