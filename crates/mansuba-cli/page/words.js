// Results and numbers as people read them.

/** @import { Worth } from "./api.js" */

/** @param {string} turn w or b. */
export const sideName = (turn) => (turn === "w" ? "White" : "Black");

/** @param {string} turn */
export const otherSide = (turn) => (turn === "w" ? "b" : "w");

/** @param {number} number */
export const count = (number) => number.toLocaleString("en");

/** @param {number} number @param {string} noun */
export const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

/** @param {number} size */
export function bytes(size) {
  const units = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
  const power = Math.floor(Math.log2(Math.max(size, 1)) / 10);
  return `${Number((size / 1024 ** power).toFixed(1))} ${units[power]}`;
}

/** A percentage that reads 0 or 100 only when it is exactly that. @param {number} part @param {number} whole */
export function share(part, whole) {
  const percent = (100 * part) / whole;
  if (part === 0 || part === whole) return part ? "100%" : "0%";
  return percent < 0.1 ? "<0.1%" : percent > 99.9 ? ">99.9%" : `${percent.toFixed(1)}%`;
}

/** For the side that it belongs to: "Win in 12". @param {Worth} worth */
export function briefly({ category, moves }) {
  return category === "draw" ? "Draw" : `${category === "win" ? "Win" : "Loss"} in ${moves}`;
}

/** "White wins in 12 moves". @param {Worth} worth @param {string} turn */
export function verdict({ category, moves }, turn) {
  if (category === "draw") return "Draw";
  const winner = sideName(category === "win" ? turn : otherSide(turn));
  return moves ? `${winner} wins in ${plural(moves, "move")}` : `${winner} has won`;
}
