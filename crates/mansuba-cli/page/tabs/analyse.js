// Every legal move, the best first.

import { showArrows, showBoard } from "../board/board.js";
import { drawIcon } from "../board/figures.js";
import { button, byId, html, refill } from "../dom.js";
import { currentGame, loadGame, moveControls, play } from "../game.js";
import { briefly } from "../words.js";

export { stepThrough as step } from "../game.js";

/** @import { Move } from "../api.js" */
/** @import { Game } from "../game.js" */
/** @import { View } from "../rules.js" */

/** @param {View} view */
export async function show(view) {
  const game = await loadGame(view);
  showBoard(game.scene, moveControls(game, view.rules));
  const rows = game.moves.map((move) => row(game, move));
  refill(
    byId("moves"),
    rows.length ? rows : [html("li", { class: "quiet" }, "The game is over.")],
    0,
  );
  byId("moves").scrollTop = 0;
}

/** @param {Game} game @param {Move} move */
function row(game, move) {
  const mover = game.scene.men.get(move.from);
  const made = button(
    { class: move.worth.dtm === move.best.dtm ? "best" : "", "data-category": move.worth.category },
    () => currentGame() === game && play([move.uci]),
    mover ? drawIcon(mover) : "",
    html("span", { class: "san" }, move.san),
    " ",
    html("span", { class: "worth" }, briefly(move.worth)),
  );
  for (const type of ["pointerenter", "focus"])
    made.addEventListener(type, () => showArrows([move]));
  for (const type of ["pointerleave", "blur"]) made.addEventListener(type, () => showArrows());
  return html("li", {}, made);
}
