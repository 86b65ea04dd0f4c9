// The server's routes, and the shapes of their answers.

/** @typedef {{ category: "win" | "draw" | "loss", dtm: number | null, moves: number | null }} Worth */
/**
 * @typedef {object} Move
 * @property {string} uci
 * @property {string} san
 * @property {string} from
 * @property {string} to
 * @property {string | null} promotion
 * @property {Worth} worth For the side that makes it.
 * @property {Worth} best What the best move in its place is worth.
 */
/** @typedef {{ worth: Worth, history: Move[], moves: Move[] }} Analysis */
/** @typedef {{ fen: string, material: string, check: boolean, outcome: string | null }} Facts */
/** @typedef {{ letter: string, name: string, royal: boolean }} Kind */
/**
 * @typedef {object} Rules
 * @property {number} files
 * @property {number} ranks
 * @property {Kind[]} men
 * @property {string} promotions
 * @property {boolean} double_step
 * @property {string} stalemate
 * @property {string[]} notes
 */
/** @typedef {{ name: string, definition: string, note: string }} Entry */
/** @typedef {{ legal: number, draws: number, plies: number[] }} Counts */
/** @typedef {{ win: string | null, loss: string | null }} Longest */
/** @template T @typedef {{ white_to_move: T, black_to_move: T }} BySide */
/** @typedef {{ tables: number, positions: number, memory: number, disk: number, small: boolean }} Cost */
/** @typedef {{ id: number, state: string, task?: string, fraction?: number, error?: string }} Build */
/** @typedef {{ square: string, colour: "white" | "black" | "neutral", code: string, name: string }} Standing */
/**
 * @typedef {object} Twin
 * @property {string} heading
 * @property {string} stipulation
 * @property {number} files
 * @property {number} ranks
 * @property {string[]} holes
 * @property {Standing[]} men
 * @property {Standing[][][]} boards By solution and move.
 */
/**
 * @typedef {object} Solved
 * @property {string[][][]} solutions By twin, solution and move.
 * @property {string} verdict
 * @property {string} text
 * @property {string[]} warnings
 * @property {Twin[]} twins
 */
/**
 * @typedef {object} Answers
 * @property {{ read_only: boolean, variants: string[], pieces: Entry[] }} about
 * @property {Rules} rules
 * @property {Entry & { from: string, hurdles: string[], moves: string[], captures: string[] } | { error: string }} piece
 * @property {Facts & { analysis: Analysis | null }} game
 * @property {{ pgn: string, moves: string[] }} pgn
 * @property {Record<string, Worth>} heat
 * @property {BySide<Counts> & { material: string, longest: BySide<Longest> }} stats
 * @property {Cost} plan
 * @property {Build} builds
 * @property {{ problems: (Solved | { error: string })[] }} solve
 * @property {{ moves: number | null, solutions: string[][], partial?: boolean }} hunt
 */
/** @typedef {Record<string, string | string[]>} Parameters */

/**
 * A query string that stays readable in the address bar. Empty values are left out.
 * @param {Parameters} parameters
 */
export function queryOf(parameters) {
  const pairs = Object.entries(parameters).flatMap(([name, values]) =>
    [values].flat().flatMap((value) => (value ? [[name, value]] : [])),
  );
  return String(new URLSearchParams(pairs)).replace(/%2F|%2C|%3D/g, decodeURIComponent);
}

/**
 * Calls a route. A refusal is thrown with the server's words.
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {Parameters} [parameters]
 * @param {RequestInit & { id?: number }} [request]
 * @returns {Promise<Answers[Route]>}
 */
export async function call(route, parameters = {}, { id, ...request } = {}) {
  const url = `api/${route}${id ? `/${id}` : ""}?${queryOf(parameters)}`;
  const response = await fetch(url, request).catch((error) => {
    throw request.signal?.aborted ? error : new Error("The server does not answer. Is it running?");
  });
  const answer = await response.json().catch(() => null);
  request.signal?.throwIfAborted();
  if (!response.ok || !answer)
    throw new Error(answer?.error ?? `The server answers ${response.status}.`);
  return answer;
}

export const about = await call("about");
