// Adding a man to the rules, with his moves drawn as his definition is typed.

import { about, call } from "../api.js";
import { drawDiagram } from "../board/diagram.js";
import { button, byId, html, onSubmit, pause, refill } from "../dom.js";
import { state } from "../state.js";

/** @import { Answers, Rules } from "../api.js" */
/** @import { Figure } from "../board/figures.js" */

const PICTURE_SIDE = 9;
const TYPING_MILLISECONDS = 80;
/** @type {Figure} */
const HURDLE = { colour: "black", name: "pawn", letter: "P", royal: false };

const [definition, letter] = ["definition", "letter"].map((id) => byId(id, HTMLInputElement));
const catalogue = byId("catalogue", HTMLSelectElement);
const [note, reach, add] = [
  byId("definition-note"),
  byId("reach"),
  byId("add-man", HTMLButtonElement),
];

/**
 * The letters in use, and what to do with a new list of definitions.
 * @type {{ taken: string, change: (pieces: string[]) => void }}
 */
let form = { taken: "", change() {} };
let isLetterTyped = false;
let drawing = new AbortController();

/** @param {Rules} rules @param {(pieces: string[]) => void} change */
export function showNewMan(rules, change) {
  form = { taken: rules.men.map((man) => man.letter).join(""), change };
  const remove = (/** @type {string} */ piece) =>
    change(state.piece.filter((other) => other !== piece));
  const chips = state.piece.map((piece) =>
    button({ class: "chip", "aria-label": `Remove ${piece}` }, () => remove(piece), `${piece} ✕`),
  );
  refill(byId("added-men"), chips);
  preview();
}

/** The first free letter of the name, or else of the alphabet. Problems keep S for the knight. */
function freeLetter() {
  const name = /^[a-z-]{3,}$/.test(definition.value) ? definition.value.toUpperCase() : "";
  return (
    [...(name + "XYZABCDEFGHIJLMOTUVW")].find(
      (each) => /[A-RT-Z]/.test(each) && !form.taken.includes(each),
    ) ?? ""
  );
}

async function preview() {
  drawing.abort();
  drawing = new AbortController();
  const { signal } = drawing;
  if (!isLetterTyped) letter.value = freeLetter();
  catalogue.value = definition.value;
  try {
    await pause(TYPING_MILLISECONDS, signal);
    const answer = await call(
      "piece",
      { name: definition.value || " ", draft: "true" },
      { signal },
    );
    if ("error" in answer) throw new Error(answer.error);
    draw(answer);
    add.disabled = false;
  } catch (error) {
    if (signal.aborted) return;
    note.textContent =
      error instanceof Error && definition.value
        ? error.message
        : "Type a name, or Betza such as mRcpR.";
    add.disabled = true;
  }
  reach.classList.toggle("stale", add.disabled);
}

/** @param {Exclude<Answers["piece"], { error: string }>} picture */
function draw({ name, from, hurdles, moves, captures, ...entry }) {
  const men = new Map(hurdles.map((square) => [square, HURDLE]));
  men.set(from, { colour: "white", name, letter: letter.value.toUpperCase(), royal: false });
  const board = { files: PICTURE_SIDE, ranks: PICTURE_SIDE, plain: true };
  reach.replaceChildren(drawDiagram({ ...board, men, dots: moves, rings: captures }));
  reach.ariaLabel = `From ${from}: moves to ${moves.join(" ") || "no square"}; takes on ${captures.join(" ") || "no square"}`;
  note.textContent = [`Moves as ${entry.definition}`, entry.note].filter(Boolean).join("; ");
}

const names = about.pieces.map(({ name }) => name).sort();
catalogue.append(...names.map((name) => html("option", {}, name)));
catalogue.addEventListener("change", () => {
  definition.value = catalogue.value;
  preview();
});
definition.addEventListener("input", preview);
letter.addEventListener("input", () => (isLetterTyped = true));
onSubmit("new-man", () => {
  const start = `${letter.value.toUpperCase()}=`;
  const others = state.piece.filter((piece) => !piece.toUpperCase().startsWith(start));
  isLetterTyped = false;
  form.change([...others, start + definition.value.trim()]);
});
