// A search on the server, which the user can stop. Giving up the request is what stops it.

import { byId } from "../dom.js";

/** Most searches end sooner than this, and show nothing. */
const PATIENCE_MILLISECONDS = 200;

const card = byId("solving");
let running = new AbortController();

byId("stop").addEventListener("click", () => running.abort());

/**
 * Stops any search that runs, and starts another.
 * @template T
 * @param {(request: RequestInit) => Promise<T>} send
 * @param {AbortSignal} signal
 * @returns {Promise<T | null>} Null if it was stopped.
 */
export async function search(send, signal) {
  running.abort();
  const own = (running = new AbortController());
  const timer = setTimeout(() => (card.hidden = false), PATIENCE_MILLISECONDS);
  signal.addEventListener("abort", () => own.abort());
  try {
    return await send({ method: "POST", signal: own.signal });
  } catch (error) {
    if (own.signal.aborted) return null;
    throw error;
  } finally {
    clearTimeout(timer);
    card.hidden = true;
  }
}
