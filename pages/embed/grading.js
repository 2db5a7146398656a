// The part of a frame that needs Python.
import { unlessRefused } from "../engine/engine.js";
import { askAbout, grade } from "../engine/grader.js";
import { inputFromAddress } from "../input/address.js";
import { isHosted, link } from "./address.js";

export { makeSortable } from "../report/sorting.js";

/** @import { Still } from "./still.js" */

/**
 * Grades the ledger in the frame's address, and compares it with the still if there is one.
 * @param {Still | null} still
 */
export async function gradeFrame(still) {
  const input = await inputFromAddress(link);
  const title = input.title ?? "";
  const { verdict = "" } = unlessRefused(await grade(input));
  const { html } = answered(await askAbout(input, { action: "gist" }));
  const check =
    still &&
    answered(await askAbout(input, { action: "check_still", still, title, is_hosted: isHosted }));
  return { title, verdict, html, provenance: input.label.provenance, check };
}

/**
 * @template {object} Reply
 * @param {Reply | import("../engine/messages.js").Refusal | null} reply
 */
function answered(reply) {
  if (!reply) throw new Error("The report could not be shown.");
  return unlessRefused(reply);
}
