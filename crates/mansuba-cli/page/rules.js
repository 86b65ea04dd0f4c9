// The rules in the address, and the men that they give to a FEN's letters.

import { call, queryOf } from "./api.js";
import { state } from "./state.js";

/** @import { Parameters, Rules } from "./api.js" */
/** @import { Figure } from "./board/figures.js" */
/** @import { Setup } from "./fen.js" */

/**
 * What a tab is given to show.
 * @typedef {object} View
 * @property {Setup} setup The position of the address, before its moves.
 * @property {Rules} rules
 * @property {Parameters} parameters The rules, as routes take them.
 * @property {AbortSignal} signal Aborted when the state changes.
 */

/** @typedef {"first" | "back" | "forward" | "last"} Step */

/**
 * @typedef {object} Tab
 * @property {(view: View) => void | Promise<void>} show
 * @property {(step: Step) => void | Promise<void>} [step]
 */

/** @param {{ files: number, ranks: number }} [board] @returns {Parameters} */
export function ruleParameters(board, { variant, piece, promote, stalemate, ...rest } = state) {
  const size = board ? `${board.files}x${board.ranks}` : "";
  return {
    variant,
    board: size,
    piece,
    promote,
    stalemate,
    "no-double-step": rest["no-double-step"],
  };
}

/** @type {Map<string, Rules>} */
const known = new Map();

/** @param {Parameters} parameters @param {AbortSignal} [signal] */
export async function fetchRules(parameters, signal) {
  const key = queryOf(parameters);
  const rules = known.get(key) ?? (await call("rules", parameters, { signal }));
  known.set(key, rules);
  return rules;
}

/** @param {Rules | null} rules @param {string} letter As in a FEN. @returns {Figure} */
export function figureOf(rules, letter) {
  const upper = letter.toUpperCase();
  const kind = rules?.men.find((man) => man.letter === upper) ?? {
    name: "unknown man",
    royal: false,
  };
  return { ...kind, letter: upper, colour: letter === upper ? "white" : "black" };
}

/** @param {Setup} setup @param {Rules | null} rules */
export function sceneOf({ files, ranks, men }, rules) {
  const figures = new Map([...men].map(([square, letter]) => [square, figureOf(rules, letter)]));
  return { files, ranks, men: figures, flipped: Boolean(state.flip) };
}
