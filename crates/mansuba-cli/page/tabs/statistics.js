// The whole ending in figures, and the result for every square of one man.

import { call } from "../api.js";
import { showBoard } from "../board/board.js";
import { drawIcon, nameOf } from "../board/figures.js";
import { button, byId, html, refill, unseen } from "../dom.js";
import { loadGame } from "../game.js";
import { go, goToPosition, state } from "../state.js";
import { count, otherSide, plural, share, sideName, verdict } from "../words.js";
import { drawHistogram } from "./histogram.js";

export { stepThrough as step } from "../game.js";

/** @import { Counts, Longest, Worth } from "../api.js" */
/** @import { Game } from "../game.js" */
/** @import { View } from "../rules.js" */

const COLOURS = { win: "#1fa392", draw: "#9a958c", loss: "#ec7a3c" };

/** @param {View} view */
export async function show(view) {
  const { parameters, signal } = view;
  const game = await loadGame(view);
  const square = game.scene.men.has(state.heat) ? state.heat : "";
  const [stats, heat] = await Promise.all([
    call("stats", { ...parameters, material: game.material }, { signal }),
    square ? call("heat", { ...parameters, fen: game.fen, square }, { signal }) : {},
  ]);
  showHeat(game, square, heat);
  refill(byId("endings"), [
    sideCard("w", stats.white_to_move, stats.longest.white_to_move),
    sideCard("b", stats.black_to_move, stats.longest.black_to_move),
  ]);
}

/** @param {Game} game @param {string} chosen @param {Record<string, Worth>} heat */
function showHeat({ scene, turn }, chosen, heat) {
  const choose = (/** @type {string} */ square) => go({ heat: square === chosen ? "" : square });
  const lengths = Object.values(heat).flatMap(({ moves }) => (moves === null ? [] : [moves]));
  const [shortest, longest] = [Math.min(...lengths), Math.max(...lengths)];
  const tintOf = (/** @type {Worth} */ worth) => ({
    colour: COLOURS[worth.category],
    strength:
      worth.moves === null
        ? 0.3
        : 0.9 - (0.55 * (worth.moves - shortest)) / (longest - shortest || 1),
    text: String(worth.moves ?? "="),
    says: verdict(worth, turn),
  });
  const tints = new Map(Object.entries(heat).map(([square, worth]) => [square, tintOf(worth)]));
  const tap = (/** @type {string} */ square) => {
    if (scene.men.has(square)) choose(square);
    return true;
  };
  showBoard({ ...scene, tints }, { tap });

  const men = [...scene.men].map(([square, man]) => {
    const content = [drawIcon(man), unseen(`${nameOf(man)} on `), square];
    return button({ "aria-pressed": square === chosen }, () => choose(square), ...content);
  });
  refill(byId("heat-men"), men);
  const legend = [
    key("win", `${sideName(turn)} wins`),
    key("draw", "draw"),
    key("loss", `${sideName(otherSide(turn))} wins`),
    html("br"),
    "A number is the moves to win, with the man on that square.",
  ];
  byId("heat-legend").replaceChildren(
    ...(chosen ? legend : ["Choose a man, to see the result with him on each square."]),
  );
}

/** @param {string} category @param {string} text */
function key(category, text) {
  return html("span", { class: "key", "data-category": category }, `${text} `);
}

/** @param {string} turn @param {Counts} counts @param {Longest} longest */
function sideCard(turn, { legal, draws, plies }, longest) {
  const wins = plies.reduce((sum, number, ply) => sum + (ply % 2) * number, 0);
  const parts = /** @type {const} */ ([
    ["win", "won", wins],
    ["draw", "drawn", draws],
    ["loss", "lost", legal - wins - draws],
  ]);
  const bar = parts.map(([category, , number]) => {
    const part = html("span", { "data-category": category });
    part.style.flexGrow = String(number);
    return part;
  });
  const examples = /** @type {const} */ (["loss", "win"]).flatMap((category, parity) => {
    const fen = longest[category];
    const ply = plies.findLastIndex((number, index) => number > 0 && index % 2 === parity);
    const text = `Longest ${category}: ${plural(Math.ceil(ply / 2), "move")}`;
    return fen ? [button({}, () => goToPosition(fen, { tab: "analyse" }), text)] : [];
  });
  return html(
    "div",
    { class: "card" },
    html("h2", { class: "minor" }, `${sideName(turn)} to move: ${count(legal)} positions`),
    html("div", { class: "shares", "aria-hidden": true }, ...bar),
    html(
      "p",
      {},
      ...parts.map(([category, word, number]) => key(category, `${share(number, legal)} ${word}`)),
    ),
    plies.length ? drawHistogram(plies) : "",
    html("div", { class: "row" }, ...examples.reverse()),
  );
}
