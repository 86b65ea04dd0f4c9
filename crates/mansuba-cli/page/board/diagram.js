// A board as SVG that needs no style sheet, so that the same picture is shown and saved.

import { svg } from "../dom.js";
import { coordinates, squareAt } from "../fen.js";
import { drawFigure } from "./figures.js";

/** @import { Figure } from "./figures.js" */

/** @typedef {{ from: string, to: string, label?: string }} Arrow */
/** @typedef {{ colour: string, strength: number, text: string, says: string }} Tint */
/**
 * @typedef {object} Scene
 * @property {number} files
 * @property {number} ranks
 * @property {Map<string, Figure>} men
 * @property {boolean} [flipped]
 * @property {boolean} [plain] Without coordinates.
 * @property {string[]} [holes]
 * @property {string[]} [marked] The squares of the last move.
 * @property {string} [check]
 * @property {Map<string, Tint>} [tints]
 * @property {string[]} [dots]
 * @property {string[]} [rings]
 * @property {Arrow[]} [arrows]
 */

const SIDE = 100;
const [LIGHT, DARK, ACCENT] = ["#f0e3c8", "#bb9a70", "#0f6b63"];
const FONT = {
  "font-family": "system-ui, sans-serif",
  "font-weight": 600,
  "text-anchor": "middle",
};

/** The squares as the eye meets them, row by row. @param {Scene} scene */
export function rowsOf({ files, ranks, flipped }) {
  const row = (/** @type {number} */ rank) =>
    Array.from({ length: files }, (_, file) => squareAt(file, rank));
  const rows = Array.from({ length: ranks }, (_, rank) => row(rank));
  return flipped ? rows.map((squares) => squares.reverse()) : rows.reverse();
}

/** @param {Scene} scene @param {string} square */
function centre({ files, ranks, flipped }, square) {
  const { file, rank } = coordinates(square);
  const [column, row] = flipped ? [files - 1 - file, rank] : [file, ranks - 1 - rank];
  return { x: (column + 0.5) * SIDE, y: (row + 0.5) * SIDE };
}

/** @param {string} square */
function isDark(square) {
  const { file, rank } = coordinates(square);
  return (file + rank) % 2 === 0;
}

/** @param {string} fill */
function cover(fill, opacity = 1) {
  const corner = -SIDE / 2;
  return svg("rect", {
    x: corner,
    y: corner,
    width: SIDE,
    height: SIDE,
    fill,
    opacity,
    "shape-rendering": "crispEdges",
  });
}

/** @param {Scene} scene */
export function drawDiagram(scene) {
  /** @param {string} square @param {(Element | string)[]} parts */
  const on = (square, ...parts) => {
    const { x, y } = centre(scene, square);
    return svg("g", { transform: `translate(${x} ${y})` }, ...parts);
  };
  /** @param {string[] | undefined} squares @param {(square: string) => Element} draw */
  const each = (squares, draw) => (squares ?? []).map((square) => on(square, draw(square)));
  const rows = rowsOf(scene);
  const tints = [...(scene.tints ?? [])];
  /** @param {string} square @param {string} text @param {number} x @param {number} y */
  const label = (square, text, x, y) => {
    const fill = scene.tints?.has(square) || isDark(square) ? "#4d3a20" : "#84663f";
    return on(square, svg("text", { x, y, fill, "font-size": 16 }, text));
  };
  const labels = [
    ...rows[scene.ranks - 1].map((square) => label(square, square[0], 41, 45)),
    ...rows.map(([square]) => label(square, square.slice(1), -39, -33)),
  ];
  return svg(
    "svg",
    { viewBox: `0 0 ${scene.files * SIDE} ${scene.ranks * SIDE}`, ...FONT },
    ...each(rows.flat(), (square) => cover(isDark(square) ? DARK : LIGHT)),
    ...each(scene.holes, () => cover("#3a3530")),
    ...each(scene.marked, () => cover("#e3c93c", 0.5)),
    ...tints.map(([square, { colour, strength }]) =>
      on(square, cover("#fff", 0.85), cover(colour, strength)),
    ),
    ...each(scene.check ? [scene.check] : [], () =>
      svg("circle", { r: 46, fill: "#d9362b", opacity: 0.65 }),
    ),
    ...(scene.plain ? [] : labels),
    ...[...scene.men].map(([square, man]) =>
      on(square, svg("g", { "data-man": square }, drawFigure(man))),
    ),
    ...tints.map(([square, { text }]) =>
      on(
        square,
        scene.men.has(square) ? "" : svg("text", { y: 11, fill: "#14110e", "font-size": 32 }, text),
      ),
    ),
    ...each(scene.dots, () => svg("circle", { r: 16, fill: ACCENT, opacity: 0.75 })),
    ...each(scene.rings, () =>
      svg("circle", { r: 41, fill: "none", stroke: ACCENT, "stroke-width": 8, opacity: 0.75 }),
    ),
    svg("g", { class: "arrows" }, ...drawArrows(scene, scene.arrows ?? [])),
  );
}

/** @param {Scene} scene @param {Arrow[]} arrows */
export function drawArrows(scene, arrows) {
  return arrows.map(({ from, to, label }) => {
    const [start, end] = [centre(scene, from), centre(scene, to)];
    const [across, down] = [end.x - start.x, end.y - start.y];
    const tip = Math.hypot(across, down) - 10;
    const outline = `M22 -8H${tip - 36}V-23L${tip} 0L${tip - 36} 23V8H22z`;
    const transform = `translate(${start.x} ${start.y}) rotate(${(Math.atan2(down, across) * 180) / Math.PI})`;
    const arrow = svg(
      "g",
      { "data-arrow": from + to },
      svg("path", { d: outline, transform, fill: ACCENT, opacity: 0.8 }),
    );
    if (label) {
      const [x, y] = [start.x + across * 0.45, start.y + down * 0.45];
      arrow.append(
        svg("circle", { cx: x, cy: y, r: 17, fill: "#fff", stroke: ACCENT, "stroke-width": 4 }),
        svg("text", { x, y: y + 7, fill: ACCENT, "font-size": 21 }, label),
      );
    }
    return arrow;
  });
}
