// Shows the tab that the address names, again after every change, and passes the keyboard to it.

import { call } from "./api.js";
import { showBoard } from "./board/board.js";
import { ensureTables } from "./builds.js";
import { all, byId, report } from "./dom.js";
import { fenOf, parseFen, squareAt } from "./fen.js";
import { currentGame } from "./game.js";
import { fetchRules, ruleParameters, sceneOf } from "./rules.js";
import { go, goToPosition, onChange, state } from "./state.js";
import * as analyse from "./tabs/analyse.js";
import * as hunt from "./tabs/hunt.js";
import * as play from "./tabs/play.js";
import * as problems from "./tabs/problems.js";
import * as setup from "./tabs/setup.js";
import * as statistics from "./tabs/statistics.js";
import { flip } from "./toolbar.js";

/** @import { Step, Tab } from "./rules.js" */

/** @type {Map<string, Tab>} */
const TABS = new Map(Object.entries({ analyse, play, statistics, setup, problems, hunt }));
const EDITING_TABS = ["setup", "problems", "hunt"];
const OPENING_MEN = ["C=camel", "W=wazir"];

/** @type {Map<string, Step>} */
const KEY_STEPS = new Map([
  ["Home", "first"],
  ["ArrowLeft", "back"],
  ["ArrowRight", "forward"],
  ["End", "last"],
]);

const [main, panel] = [all("main")[0], byId("panel")];

let showing = new AbortController();
/** Settles when the present state is on the screen. */
let shown = Promise.resolve();

function refresh() {
  showing.abort();
  showing = new AbortController();
  const { signal } = showing;
  main.ariaBusy = "true";
  byId("error").hidden = true;
  shown = show(signal)
    .then(
      () => signal.aborted || panel.classList.remove("unanswered"),
      (error) => signal.aborted || fail(error),
    )
    .then(() => {
      if (!signal.aborted) main.ariaBusy = "false";
    });
}

/** @param {AbortSignal} signal */
async function show(signal) {
  const tab = TABS.get(state.tab);
  if (!tab) return queueMicrotask(() => go({ tab: "analyse" }, { replace: true }));
  if (panel.dataset.tab !== state.tab) panel.classList.add("unanswered");
  panel.dataset.tab = state.tab;
  for (const each of all("[data-tab]", byId("tabs")))
    each.ariaCurrent = each.dataset.tab === state.tab ? "page" : null;
  for (const part of all("[data-tabs]"))
    part.hidden = !part.dataset.tabs?.split(" ").includes(state.tab);
  if (!state.fen) return open(signal);

  if (!state.moves) byId("fen", HTMLInputElement).value = state.fen;
  const position = parseFen(state.fen);
  const parameters = ruleParameters(position);
  const rules = await fetchRules(parameters, signal).catch((error) => {
    if (!signal.aborted) showBoard(sceneOf(position, null));
    throw error;
  });
  signal.throwIfAborted();
  try {
    await tab.show({ setup: position, rules, parameters, signal });
  } catch (error) {
    if (!signal.aborted && !EDITING_TABS.includes(state.tab) && !state.moves)
      showBoard(sceneOf(position, rules));
    throw error;
  }
}

/** @param {unknown} error */
function fail(error) {
  panel.classList.add("unanswered");
  report(error);
}

/**
 * Finds a position for an address without one: the longest mate of camel and wazir, or the bare
 * kings under rules that have no such mate or table.
 * @param {AbortSignal} signal
 */
async function open(signal) {
  const rules = await fetchRules(ruleParameters(), signal);
  const royal = rules.men[0].letter;
  const kings = new Map([
    [squareAt(0, 0), royal],
    [squareAt(rules.files - 1, rules.ranks - 1), royal.toLowerCase()],
  ]);
  const bare = { ...rules, men: kings, turn: "w" };
  const areLettersFree = !rules.men.some(({ letter }) => "CW".includes(letter));
  if (areLettersFree && !location.search.match(/[?&](variant|piece)=/)) {
    showBoard(sceneOf({ ...bare, men: new Map() }, rules));
    const parameters = { ...ruleParameters(rules), piece: OPENING_MEN };
    const material = `${royal}CWv${royal}`;
    // A server that cannot build this table still serves those that it has.
    const stats = await ensureTables(material, parameters, signal).then(
      () => call("stats", { material, ...parameters }, { signal }),
      () => signal.throwIfAborted(),
    );
    const fen = stats?.longest.white_to_move.win;
    if (fen) return go({ fen, piece: OPENING_MEN }, { replace: true });
  }
  go({ fen: fenOf(bare), tab: state.tab === "analyse" ? "setup" : state.tab }, { replace: true });
}

/** @param {string} tab */
function turnTo(tab) {
  if (EDITING_TABS.includes(tab)) goToPosition(currentGame()?.fen ?? state.fen, { tab, side: "" });
  else go({ tab, side: tab === state.tab ? state.side : "" });
}

/** Steps wait for each other's answers, so that no key press is lost. */
let steps = Promise.resolve();
let stepsWaiting = 0;

/** @param {Step} step */
function takeStep(step) {
  // A table that is being built would keep the steps waiting, and then play them all.
  if (!byId("build").hidden) return;
  stepsWaiting++;
  steps = steps
    .then(() => shown)
    .then(() => TABS.get(state.tab)?.step?.(step))
    .catch(report)
    .finally(() => stepsWaiting--);
}

for (const each of all("[data-tab]", byId("tabs")))
  each.addEventListener("click", () => turnTo(each.dataset.tab ?? ""));
for (const step of KEY_STEPS.values())
  all(`[data-step=${step}]`)[0].addEventListener("click", () => takeStep(step));
byId("done").addEventListener("click", () => turnTo("analyse"));

addEventListener("keydown", (event) => {
  const isTyping =
    event.target instanceof Element && event.target.closest("input, select, textarea, dialog");
  if (isTyping || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  const step = KEY_STEPS.get(event.key);
  if (event.key.toLowerCase() === "f") flip();
  if (step && TABS.get(state.tab)?.step) {
    event.preventDefault();
    if (!event.repeat || stepsWaiting === 0) takeStep(step);
  }
});

onChange(refresh);
refresh();
