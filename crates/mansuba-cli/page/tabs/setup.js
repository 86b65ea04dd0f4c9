// Setting up a position, and choosing its rules.

import { about } from "../api.js";
import { byId, html, onSubmit, report } from "../dom.js";
import { showEditor } from "../editor.js";
import { coordinates, fenOf, parseFen, squareAt } from "../fen.js";
import { fetchRules, ruleParameters } from "../rules.js";
import { goToPosition, state } from "../state.js";
import { showNewMan } from "./new-man.js";

/** @import { Rules } from "../api.js" */
/** @import { Setup } from "../fen.js" */
/** @import { View } from "../rules.js" */
/** @import { State } from "../state.js" */

const [variant, stalemate] = ["variant", "stalemate"].map((id) => byId(id, HTMLSelectElement));
const [files, ranks, promote, doubleStep] = ["files", "ranks", "promote", "double-step"].map((id) =>
  byId(id, HTMLInputElement),
);

/** @param {View} view */
export function show(view) {
  const { rules } = view;
  showEditor(view);
  showNewMan(rules, (piece) => changeRules({ piece }, parseFen(state.fen)));
  variant.value = state.variant;
  [files.valueAsNumber, ranks.valueAsNumber] = [rules.files, rules.ranks];
  stalemate.value = rules.stalemate;
  promote.value = rules.promotions || "none";
  doubleStep.checked = rules.double_step;
  byId("notes").textContent = rules.notes.join(" ");
}

/**
 * Changes the rules if the server accepts them, and keeps the men that still fit.
 * @param {Partial<State>} change
 * @param {{ files: number, ranks: number }} [board] By default the variant's.
 */
function changeRules(change, board) {
  fetchRules(ruleParameters(board, { ...state, ...change }))
    .then((rules) => goToPosition(fenOf(fitted(parseFen(state.fen), rules)), change))
    .catch(report);
}

/** A king beyond the new edge moves to a free square, and other such men go. @param {Setup} setup @param {Rules} rules */
function fitted({ men, turn }, rules) {
  const kindOf = (/** @type {string} */ letter) =>
    rules.men.find((kind) => kind.letter === letter.toUpperCase());
  const isInside = (/** @type {string} */ square) =>
    coordinates(square).file < rules.files && coordinates(square).rank < rules.ranks;
  const kept = new Map([...men].filter(([square, letter]) => isInside(square) && kindOf(letter)));
  const squares = Array.from({ length: rules.files * rules.ranks }, (_, index) =>
    squareAt(index % rules.files, Math.floor(index / rules.files)),
  );
  for (const [square, letter] of men) {
    if (isInside(square) || !kindOf(letter)?.royal) continue;
    const free = squares
      .filter((each) => !kept.has(each))
      .at(letter === letter.toUpperCase() ? 0 : -1);
    if (free) kept.set(free, letter);
  }
  return { files: rules.files, ranks: rules.ranks, men: kept, turn };
}

/** @param {HTMLElement} field @param {() => Partial<State>} change */
function watch(field, change) {
  field.addEventListener("change", () => {
    const board = { files: files.valueAsNumber, ranks: ranks.valueAsNumber };
    if (byId("rules", HTMLFormElement).reportValidity()) changeRules(change(), board);
  });
}

variant.append(
  html("option", { value: "" }, "(default)"),
  ...about.variants.map((name) => html("option", {}, name)),
);
variant.addEventListener("change", () => {
  changeRules({
    variant: variant.value,
    piece: [],
    promote: "",
    stalemate: "",
    "no-double-step": "",
  });
});
watch(files, () => ({}));
watch(ranks, () => ({}));
watch(stalemate, () => ({ stalemate: stalemate.value }));
watch(promote, () => ({ promote: promote.value.trim() }));
watch(doubleStep, () => ({ "no-double-step": String(!doubleStep.checked) }));
onSubmit("rules", () => {});
