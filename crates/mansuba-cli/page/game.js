// What the tabs that follow a game share: its analysis, the playable board, and the verdict.

import { call } from "./api.js";
import { showBoard } from "./board/board.js";
import { drawIcon, isOrthodox, nameOf } from "./board/figures.js";
import { ensureTables } from "./builds.js";
import { button, byId, html, refill, report, unseen } from "./dom.js";
import { parseFen } from "./fen.js";
import { figureOf, ruleParameters, sceneOf } from "./rules.js";
import { go, playedMoves, state } from "./state.js";
import { otherSide, sideName, verdict } from "./words.js";

/** @import { Analysis, Facts, Move, Rules } from "./api.js" */
/** @import { Controls } from "./board/board.js" */
/** @import { Scene } from "./board/diagram.js" */
/** @import { Step, View } from "./rules.js" */

/** @typedef {Facts & Analysis & { turn: string, scene: Scene }} Game */

const OUTCOMES = new Map([
  ["mate", "Checkmate"],
  ["stalemate", "Stalemate"],
  ["bare", "Bare king"],
]);

/** The game that was last loaded, with the part of the address that gave it. */
let loaded = { key: "", game: /** @type {Game | null} */ (null) };

const gameKey = () => JSON.stringify([state.fen, state.moves, ruleParameters()]);

/** The game of the address, once it is known. */
export function currentGame() {
  return loaded.key === gameKey() ? loaded.game : null;
}

export function gameParameters() {
  return { ...ruleParameters(parseFen(state.fen)), fen: state.fen, moves: state.moves };
}

/** Analyses the game of the address, after building what it needs. @param {View} view */
export async function loadGame({ rules, parameters, signal }) {
  let overview = await call("game", gameParameters(), { signal });
  const setup = parseFen(overview.fen);
  const scene = sceneOf(setup, rules);
  byId("fen", HTMLInputElement).value = overview.fen;
  if (!overview.analysis) {
    showBoard(scene);
    byId("panel").classList.add("unanswered");
    await ensureTables(overview.material, parameters, signal);
    overview = await call("game", gameParameters(), { signal });
  }
  if (!overview.analysis) throw new Error("A table has gone missing. Load the page again.");

  const last = overview.analysis.history.at(-1);
  const king = [...scene.men].find(([, man]) => man.royal && man.colour[0] === setup.turn)?.[0];
  /** @type {Game} */
  const game = {
    ...overview,
    ...overview.analysis,
    turn: setup.turn,
    scene: {
      ...scene,
      marked: last && [last.from, last.to],
      check: overview.check ? king : undefined,
    },
  };
  loaded = { key: gameKey(), game };
  showResult(game);
  return game;
}

/** @param {Game} game */
function showResult(game) {
  const last = game.history.at(-1);
  const ending = OUTCOMES.get(game.outcome ?? "");
  const worth = ending ? { ...game.worth, moves: 0 } : game.worth;
  const now = ending ?? `${sideName(game.turn)} to move`;
  byId("verdict").textContent = verdict(worth, game.turn);
  byId("situation").textContent = `${endingOf(game)} · ${now}${last ? ` after ${last.san}` : ""}`;
  byId("result").dataset.category = game.worth.category;
  document.title = `${game.material}: ${verdict(worth, game.turn)} · mansuba`;

  const opener = game.history.length % 2 ? otherSide(game.turn) : game.turn;
  const items = game.history.map((move, index) => {
    const ply = index + (opener === "b" ? 1 : 0);
    const number = ply % 2 === 0 ? `${ply / 2 + 1}. ` : index === 0 ? "1… " : "";
    const mark =
      move.worth.category !== move.best.category
        ? "??"
        : move.worth.dtm !== move.best.dtm
          ? "?!"
          : "";
    // The arrow keys lead here too, so a long game need not be tabbed through.
    return html(
      "li",
      {},
      button({ tabindex: -1 }, () => keepMoves(index + 1), number + move.san + mark),
    );
  });
  const history = byId("history");
  refill(history, items);
  history.scrollTop = history.scrollHeight;
}

/** "KCWvK (C camel, W wazir)". @param {Game} game */
function endingOf({ material, scene }) {
  const fairies = [...scene.men.values()].filter((man) => !isOrthodox(man));
  const names = [...new Set(fairies.map(({ letter, name }) => `${letter} ${name}`))].sort();
  return names.length ? `${material} (${names.join(", ")})` : material;
}

/** @param {number} plies */
export function keepMoves(plies) {
  go({ moves: playedMoves().slice(0, Math.max(plies, 0)).join(), heat: "" });
}

/** @param {string[]} moves @param {{ replace?: boolean }} [how] */
export function play(moves, how) {
  go({ moves: [...playedMoves(), ...moves].join(), heat: "" }, how);
}

/** Steps through best play. @param {Step} step */
export async function stepThrough(step) {
  const game = currentGame();
  if (step === "first") keepMoves(0);
  else if (step === "back") keepMoves(playedMoves().length - 1);
  else if (step === "forward" && game?.moves.length) play([game.moves[0].uci]);
  else if (step === "last" && game) {
    const { moves } = await call("pgn", { ...gameParameters(), line: "true" });
    if (currentGame() === game) go({ moves: moves.join(), heat: "" });
  }
}

/** Lets the user make the legal moves. @param {Game} game @param {Rules} rules @returns {Controls} */
export function moveControls(game, rules) {
  const movesFrom = (/** @type {string} */ square) =>
    game.moves.filter((move) => move.from === square);
  return {
    mayLift: (square) => movesFrom(square).length > 0,
    targets: (square) => movesFrom(square).map((move) => move.to),
    move(from, to) {
      const moves = movesFrom(from).filter((move) => move.to === to);
      const playIfCurrent = (/** @type {string} */ uci) =>
        uci && currentGame() === game && play([uci]);
      if (moves.length === 1) playIfCurrent(moves[0].uci);
      else choosePromotion(moves, game.turn, rules).then(playIfCurrent, report);
    },
  };
}

/** @param {Move[]} moves @param {string} turn @param {Rules} rules @returns {Promise<string>} */
function choosePromotion(moves, turn, rules) {
  const dialog = byId("promotion", HTMLDialogElement);
  // The order of the rules, since that of the moves would give the best away.
  const options = [...rules.promotions].flatMap((letter) => {
    const figure = figureOf(rules, turn === "w" ? letter : letter.toLowerCase());
    const move = moves.find(({ promotion }) => promotion === letter);
    return move
      ? [html("button", { value: move.uci }, drawIcon(figure), unseen(nameOf(figure)))]
      : [];
  });
  dialog.firstElementChild?.replaceChildren(...options);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}
