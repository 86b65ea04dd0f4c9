// A king hunt, drawn as numbered arrows.

import { call } from "../api.js";
import { nameOf } from "../board/figures.js";
import { byId, html, onSubmit } from "../dom.js";
import { showEditor } from "../editor.js";
import { figureOf } from "../rules.js";
import { go, state } from "../state.js";
import { otherSide, plural, sideName } from "../words.js";
import { search } from "./search.js";

/** @import { View } from "../rules.js" */

/** A deeper hunt may take long, so a link or a changed board does not start it. */
const MOST_MOVES_UNASKED = 8;

const [limit, movers] = ["hunt-moves", "movers"].map((id) => byId(id, HTMLInputElement));
let isAsked = false;

onSubmit("hunt-form", () => {
  isAsked = true;
  go({ "hunt-moves": limit.value, movers: movers.value.trim() });
});

/** @param {(Node | string)[]} parts */
function tell(...parts) {
  byId("hunt-result").replaceChildren(...parts);
}

/** @param {View} view */
export async function show(view) {
  const { setup, rules, parameters, signal } = view;
  const [moves, mayStart] = [
    state["hunt-moves"],
    isAsked || Number(state["hunt-moves"]) <= MOST_MOVES_UNASKED,
  ];
  isAsked = false;
  [limit.value, movers.value] = [moves, state.movers];
  showEditor(view);
  const isPrey = (/** @type {string} */ letter) =>
    figureOf(rules, letter).royal && figureOf(rules, letter).colour[0] !== setup.turn;
  if (![...setup.men.values()].some(isPrey))
    return tell(`Give ${sideName(otherSide(setup.turn))} a king to be hunted.`);
  tell(mayStart ? "Hunting…" : "This hunt may take long. Start it with the button above.");
  if (!mayStart) return;

  const query = { ...parameters, fen: state.fen, moves, movers: state.movers };
  const hunt = await search((request) => call("hunt", query, request), signal);
  if (signal.aborted) return;
  const [solution] = hunt?.solutions ?? [];
  if (!solution) {
    return tell(
      html(
        "h2",
        {},
        !hunt || hunt.partial
          ? "Stopped before the end"
          : `No hunt of up to ${plural(Number(moves), "move")}`,
      ),
    );
  }
  const men = new Map(setup.men);
  const arrows = solution.map((uci, index) => {
    const [, from, to, promotion] = uci.match(/^([a-z]\d+)([a-z]\d+)(.?)$/) ?? [];
    const letter = men.get(from) ?? "";
    men.set(to, promotion ? (setup.turn === "w" ? promotion.toUpperCase() : promotion) : letter);
    const name = (/** @type {string} */ square) => nameOf(figureOf(rules, men.get(square) ?? ""));
    return {
      from,
      to,
      label: String(index + 1),
      text: `${name(from)} ${from}–${to}${promotion && `, becomes a ${name(to)}`}`,
    };
  });
  showEditor(view, arrows);
  tell(
    html("h2", {}, `The king falls in ${plural(arrows.length, "move")}`),
    html("ol", { class: "hunt" }, ...arrows.map(({ text }) => html("li", {}, text))),
  );
}
