// What the page shows. It lives in the address, so that links and the back button work.

import { queryOf } from "./api.js";

const DEFAULTS = {
  fen: "",
  variant: "",
  piece: /** @type {string[]} */ ([]),
  promote: "",
  stalemate: "",
  "no-double-step": "",
  /** Those played from `fen`, in UCI, with commas between. */
  moves: "",
  tab: "analyse",
  flip: "",
  /** The user's side in a game: w or b. */
  side: "",
  /** The square of the heat map's man. */
  heat: "",
  stipulation: "#2",
  problem: "",
  "hunt-moves": "8",
  movers: "",
};

/** @typedef {typeof DEFAULTS} State */

/** @returns {State} */
function read() {
  const query = new URLSearchParams(location.search);
  const given = Object.keys(DEFAULTS).flatMap((key) =>
    query.has(key) ? [[key, query.get(key)]] : [],
  );
  const state = { ...DEFAULTS, ...Object.fromEntries(given), piece: query.getAll("piece") };
  return { ...state, fen: state.fen.replaceAll("_", " ").trim() };
}

export let state = read();

const changes = new EventTarget();

/** @param {() => void} listener */
export function onChange(listener) {
  changes.addEventListener("change", listener);
}

/**
 * Changes the state.
 * @param {Partial<State>} change
 * @param {{ replace?: boolean }} [how] With `replace`, the back button passes over the old state.
 */
export function go(change, { replace = false } = {}) {
  state = { ...state, ...change };
  const told = Object.entries(state).filter(([key, value]) => value !== Reflect.get(DEFAULTS, key));
  const url = new URL(`?${queryOf(Object.fromEntries(told))}`, location.href);
  try {
    history[replace || url.href === location.href ? "replaceState" : "pushState"](null, "", url);
  } catch {
    // Safari refuses a quick run of addresses. The next one catches up.
  }
  changes.dispatchEvent(new Event("change"));
}

/** Starts afresh from a position. @param {string} fen @param {Partial<State>} [change] */
export function goToPosition(fen, change = {}) {
  go({ fen, moves: "", heat: "", ...change });
}

export function playedMoves() {
  return state.moves ? state.moves.split(",") : [];
}

addEventListener("popstate", () => {
  state = read();
  changes.dispatchEvent(new Event("change"));
});
