// FEN, as far as drawing and editing need it. The server judges whether a position is legal.

const MOST_LINES = 26;

/**
 * @typedef {object} Setup
 * @property {number} files
 * @property {number} ranks
 * @property {Map<string, string>} men The letter on each full square; upper case is White.
 * @property {string} turn w or b.
 */

/** Files and ranks count from 0. @param {number} file @param {number} rank */
export function squareAt(file, rank) {
  return String.fromCharCode(97 + file) + (rank + 1);
}

/** @param {string} square */
export function coordinates(square) {
  return { file: square.charCodeAt(0) - 97, rank: Number(square.slice(1)) - 1 };
}

/** @param {string} fen @returns {Setup} */
export function parseFen(fen) {
  const [placement = "", turn = "w"] = fen.split(/[\s_;]+/).filter(Boolean);
  const men = new Map();
  const widths = placement
    .split("/")
    .reverse()
    .map((row, rank) => {
      let file = 0;
      for (const [token] of row.matchAll(/\d+|./gu)) {
        if (/^[a-z]$/i.test(token)) men.set(squareAt(file++, rank), token);
        else if (Number(token) > 0) file += Number(token);
        else throw new Error(`FEN: rank ${rank + 1}: "${token}" is neither a letter nor a gap.`);
      }
      return file;
    });
  const [files, ranks] = [widths.at(-1) ?? 0, widths.length];
  const odd = widths.findIndex((width) => width !== files);
  if (odd >= 0)
    throw new Error(
      `FEN: rank ${odd + 1} has ${widths[odd]} squares, and rank ${ranks} has ${files}.`,
    );
  if (Math.min(files, ranks) < 3 || Math.max(files, ranks) > MOST_LINES) {
    throw new Error(`FEN: a board has 3 to ${MOST_LINES} files and ranks. Part the ranks with /.`);
  }
  return { files, ranks, men, turn: turn.toLowerCase() === "b" ? "b" : "w" };
}

/** The first field of a FEN. Men beyond the board are left out. @param {Setup} setup */
export function placementOf({ files, ranks, men }) {
  const row = (/** @type {number} */ rank) =>
    Array.from({ length: files }, (_, file) => men.get(squareAt(file, rank)) ?? ".").join("");
  const rows = Array.from({ length: ranks }, (_, above) => row(ranks - 1 - above));
  return rows.join("/").replace(/\.+/g, (gap) => String(gap.length));
}

/** @param {Setup} setup */
export function fenOf(setup) {
  return `${placementOf(setup)} ${setup.turn}`;
}
