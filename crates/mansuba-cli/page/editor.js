// Setting men on the board: the palette, and a board on which anything may go anywhere.

import { drag, showBoard } from "./board/board.js";
import { drawIcon, nameOf } from "./board/figures.js";
import { all, button, byId, choice, html, refill, unseen } from "./dom.js";
import { fenOf, parseFen } from "./fen.js";
import { figureOf, sceneOf } from "./rules.js";
import { goToPosition, state } from "./state.js";

/** @import { Arrow } from "./board/diagram.js" */
/** @import { Setup } from "./fen.js" */
/** @import { View } from "./rules.js" */

const ERASER = "-";
const palette = byId("palette");

/** The letter that a tap puts on a square, if any. */
let brush = "";

/** @param {(setup: Setup) => void} change */
function edit(change) {
  const setup = parseFen(state.fen);
  change(setup);
  goToPosition(fenOf(setup), { problem: "" });
}

/** @param {string} square @param {string} letter */
function put(square, letter) {
  edit(({ men }) => (letter === ERASER ? men.delete(square) : men.set(square, letter)));
}

const showTurn = choice("turns", (turn) => edit((setup) => (setup.turn = turn)));
byId("clear").addEventListener("click", () => edit(({ men }) => men.clear()));

/** @param {View} view @param {Arrow[]} [arrows] */
export function showEditor(view, arrows) {
  const { setup, rules } = view;
  const isMan = (/** @type {string} */ key) =>
    rules.men.some(({ letter }) => letter === key.toUpperCase());
  showPalette(view);
  showTurn(setup.turn);
  if (brush !== ERASER && !isMan(brush)) takeBrush("");
  showBoard(
    { ...sceneOf(setup, rules), arrows },
    {
      tap(square) {
        if (brush) put(square, setup.men.get(square) === brush ? ERASER : brush);
        return Boolean(brush);
      },
      mayLift: (square) => setup.men.has(square),
      move: (from, to) =>
        edit(({ men }) => {
          const letter = men.get(from);
          men.delete(from);
          if (to && letter) men.set(to, letter);
        }),
      type(square, key) {
        const letter = key === "Delete" || key === "Backspace" ? ERASER : isMan(key) && key;
        if (letter) put(square, letter);
        return Boolean(letter);
      },
    },
  );
}

/** @param {string} letter */
function takeBrush(letter) {
  brush = letter;
  for (const each of all("button", palette))
    each.ariaPressed = String(each.dataset.brush === brush);
}

/** @param {View} view */
function showPalette({ rules }) {
  /** @param {string} letter @param {string} name @param {Node} picture */
  const tool = (letter, name, picture) =>
    button(
      { "data-brush": letter, title: name },
      () => takeBrush(brush === letter ? "" : letter),
      picture,
      unseen(name),
    );
  const manTool = (/** @type {string} */ letter) => {
    const figure = figureOf(rules, letter);
    const made = tool(letter, nameOf(figure), drawIcon(figure));
    made.addEventListener("pointerdown", (press) =>
      drag(press, figure, { drop: (square) => square && put(square, letter) }),
    );
    return made;
  };
  const white = rules.men.map(({ letter }) => manTool(letter));
  const black = rules.men.map(({ letter }) => manTool(letter.toLowerCase()));
  refill(palette, [
    html("div", {}, ...white),
    html("div", {}, ...black),
    tool(ERASER, "remove men", html("span", { "aria-hidden": true }, "✕")),
  ]);
  takeBrush(brush);
}
