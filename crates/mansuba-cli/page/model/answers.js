// The server's answers, as views need them: asked for while drawing, and there at a later draw.

import { Refusal, call, queryOf } from "./api.js";
import { redraw } from "./redraw.js";

/** @import { Answers, Parameters } from "../shapes.js" */

/**
 * @template T
 * @typedef {object} Asked
 * @property {T} [value]
 * @property {Refusal} [error]
 * @property {T} [latest] The value, or until it comes the route's last, so that nothing flickers.
 */
/**
 * @typedef {object} Entry
 * @property {unknown} [value]
 * @property {Refusal} [error]
 * @property {AbortController | null} request
 * @property {boolean} isOld
 * @property {boolean} [isLost] Whether its last request found no server.
 */

const MOST_KEPT = 200;

/** The least recently used first. @type {Map<string, Entry>} */
const entries = new Map();
/** @type {Set<Entry>} */
const used = new Set();
/** @type {Map<string, unknown>} */
const lastValues = new Map();

/**
 * @template {keyof Answers} Route
 * @param {Route} route @param {Parameters} parameters @param {string} [body]
 * @returns {Asked<Answers[Route]>}
 */
export function ask(route, parameters, body) {
  const key = `${route}?${queryOf(parameters)}#${body}`;
  const entry = entries.get(key) ?? { request: null, isOld: true };
  entries.delete(key);
  entries.set(key, entry);
  used.add(entry);
  if (entry.isOld && !entry.request) {
    Object.assign(entry, { request: new AbortController(), isOld: false });
    load(entry, (signal) => call(route, parameters, { body, signal }));
  }
  if (entry.value || entry.error) lastValues.set(route, entry.value);
  const asked = { value: entry.value, error: entry.error, latest: lastValues.get(route) };
  return /** @type {Asked<Answers[Route]>} */ (asked);
}

/** @param {Entry} entry @param {(signal?: AbortSignal) => Promise<unknown>} send */
async function load(entry, send) {
  try {
    [entry.value, entry.error] = [await send(entry.request?.signal), undefined];
    entry.isLost = false;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    entry.isLost = !error.fault;
    // An old answer keeps the page usable until the server is back.
    if (!(entry.isLost && entry.value)) [entry.value, entry.error] = [undefined, error];
  }
  entry.request = null;
  redraw();
}

/** Every answer is asked for again when next needed, and stays until then. */
export function askAgain() {
  for (const entry of entries.values()) entry.isOld = true;
  redraw();
}

/** Whether an answer that this draw has used so far is still on its way. */
export const isWaiting = () => [...used].some((entry) => entry.request);

/** Ends a draw: gives up what it did not ask for. */
export function sweep() {
  for (const [key, entry] of entries) {
    if (used.has(entry) || (entry.value && !entry.request && entries.size <= MOST_KEPT)) continue;
    entry.request?.abort();
    entries.delete(key);
  }
  used.clear();
}

/** Whether any answer was lost on the way. */
export const hasLostAny = () => [...entries.values()].some((entry) => entry.isLost);
