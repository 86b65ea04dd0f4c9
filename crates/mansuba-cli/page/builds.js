// Getting a missing table built: at once if it is small, and otherwise when the user says so.

import { about, call, queryOf } from "./api.js";
import { byId, pause } from "./dom.js";
import { bytes, count, plural } from "./words.js";

/** @import { Build, Cost, Parameters } from "./api.js" */

const POLL_MILLISECONDS = 120;

const [card, start, cancel] = ["build", "build-start", "build-cancel"].map((id) => byId(id));
const progress = byId("build-progress", HTMLProgressElement);

/** Whether the user wants an ending built, where they have said. @type {Map<string, boolean>} */
const wishes = new Map();

/**
 * Returns when an ending's tables exist. A build goes on if the page turns to something else.
 * @param {string} material @param {Parameters} rules @param {AbortSignal} signal
 */
export async function ensureTables(material, rules, signal) {
  const parameters = { material, ...rules };
  const key = queryOf(parameters);
  const hide = () => (card.hidden = true);
  signal.addEventListener("abort", hide);
  for (;;) {
    const cost = await call("plan", parameters, { signal });
    if (cost.tables === 0) break;
    if (about.read_only)
      throw new Error(`The table ${material} is not stored, and this server is read-only.`);
    if (!(wishes.get(key) ?? cost.small)) await ask(material, cost, signal);
    wishes.set(key, true);
    const build = await follow(
      material,
      await call("builds", parameters, { method: "POST", signal }),
      signal,
    );
    wishes.delete(key);
    if (build.state === "cancelled") wishes.set(key, false);
    if (build.state === "failed") {
      hide();
      throw new Error(build.error);
    }
  }
  hide();
}

/** @param {string} title @param {string} text @param {boolean} isBuilding */
function show(title, text, isBuilding) {
  const hadFocus = card.contains(document.activeElement);
  byId("build-title").textContent = title;
  byId("build-text").textContent = text;
  card.hidden = false;
  start.hidden = isBuilding;
  cancel.hidden = progress.hidden = !isBuilding;
  if (hadFocus) (isBuilding ? cancel : start).focus();
}

/** @param {string} material @param {Cost} cost @param {AbortSignal} signal @returns {Promise<void>} */
function ask(material, { tables, positions, memory, disk }, signal) {
  const size = `${plural(tables, "table")} with ${count(positions)} positions, up to ${bytes(memory)} of memory`;
  show(
    `Build ${material}?`,
    `It takes ${size}${disk ? `, and about ${bytes(disk)} of disk` : ""}.`,
    false,
  );
  return new Promise((resolve, reject) => {
    start.onclick = () => resolve();
    signal.addEventListener("abort", () => reject(signal.reason));
  });
}

/** @param {string} material @param {Build} build @param {AbortSignal} signal */
async function follow(material, build, signal) {
  const { id } = build;
  let method = "GET";
  cancel.onclick = () => (method = "DELETE");
  while (build.state === "waiting" || build.state === "running") {
    progress.value = build.fraction ?? 0;
    show(
      `Building ${material}`,
      build.task ? `${Math.floor(100 * progress.value)}%, ${build.task}` : "Waiting for its turn",
      true,
    );
    await pause(POLL_MILLISECONDS, signal);
    build = await call("builds", {}, { id, method, signal });
  }
  return build;
}
