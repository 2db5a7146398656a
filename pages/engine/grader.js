// Asks Python to grade an input, and about the report that came of it.
import { ask, start } from "./engine.js";

/** @import { Files, ReplyTo, RequestFor } from "./engine.js" */
/** @import { Action } from "./messages.js" */

/** @typedef {Record<string, unknown>} Options Only Python knows what they mean. */
/** @typedef {{ text: string, files?: Files, options: Options }} Gradable */

/**
 * The input that was last sent to be graded, and the life of the worker that it was sent to.
 * @type {{ input?: Gradable, life?: object }}
 */
let held = {};

/** The date where the visitor is, which may not be the date in UTC. */
export function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/**
 * @param {Gradable} input
 * @param {string[]} open The ids of the panels and drawers that are open. The rest are held back.
 */
export async function grade(input, open = []) {
  held = { input, life: await start() };
  return ask(
    { action: "grade", text: input.text, options: input.options, today: today(), open },
    input.files,
  );
}

/**
 * The worker may not hold this report: it was built into the page, or the worker has restarted.
 * @template {Action} A
 * @param {Gradable} input
 * @param {RequestFor<A>} request
 * @returns {Promise<ReplyTo<A> | null>} Null if another input was graded meanwhile.
 */
export async function askAbout(input, request) {
  const life = await start();
  if (held.input !== input || held.life !== life) await grade(input);
  if (held.input !== input) return null;
  return ask(request);
}
