// A game against perfect play, which tells the user what each move cost.

import { showArrows, showBoard } from "../board/board.js";
import { byId, choice, pause } from "../dom.js";
import { currentGame, keepMoves, loadGame, moveControls, play, stepThrough } from "../game.js";
import { go, state } from "../state.js";
import { plural, sideName } from "../words.js";

/** @import { Move } from "../api.js" */
/** @import { Step, View } from "../rules.js" */

/** Long enough to see one's own move before the reply. */
const THINKING_MILLISECONDS = 300;

const feedback = byId("feedback");
const hint = byId("hint", HTMLButtonElement);
const showSide = choice("sides", (side) => go({ side, flip: side === "b" ? "1" : "" }));

hint.addEventListener("click", () => {
  const best = currentGame()?.moves[0];
  if (!best) return;
  showArrows([best]);
  feedback.textContent = `Try ${best.san}.`;
  feedback.dataset.category = "draw";
});

/** @param {View} view */
export async function show(view) {
  const game = await loadGame(view);
  if (state.side !== "w" && state.side !== "b") return go({ side: game.turn }, { replace: true });
  const isUsersTurn = game.turn === state.side;
  const own = game.history.at(isUsersTurn ? -2 : -1);
  const [category, text] = own
    ? judge(own)
    : ["draw", `You play ${sideName(state.side)}. Move a man on the board.`];
  feedback.textContent = text;
  feedback.dataset.category = category;
  hint.disabled = game.moves.length === 0;
  showSide(state.side);
  showBoard(game.scene, isUsersTurn ? moveControls(game, view.rules) : {});
  if (!isUsersTurn && game.moves.length) {
    await pause(THINKING_MILLISECONDS, view.signal);
    play([game.moves[0].uci], { replace: true });
  }
}

/** @param {Move} move @returns {[string, string]} The tone of the words, and the words. */
function judge({ san, worth, best }) {
  const change = plural(Math.abs((worth.moves ?? 0) - (best.moves ?? 0)), "move");
  if (worth.category !== best.category) {
    const now = worth.category === "draw" ? "it is a draw now" : `you lose in ${worth.moves}`;
    return ["loss", `${san} throws away the ${best.category}: ${now}.`];
  }
  if (worth.dtm === best.dtm)
    return ["win", worth.category === "draw" ? `${san} holds the draw.` : `${san} is best.`];
  return [
    "slip",
    `${san} ${worth.category === "win" ? "lengthens the win" : "shortens the defence"} by ${change}.`,
  ];
}

/** Steps from one of the user's turns to another. @param {Step} step */
export function step(step) {
  const game = currentGame();
  if (step !== "back" || !game) return stepThrough(step);
  keepMoves(game.history.length - (game.turn === state.side ? 2 : 1));
}
