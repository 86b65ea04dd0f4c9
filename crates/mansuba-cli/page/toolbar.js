// The tools beside the board that work alike in every tab.

import { call } from "./api.js";
import { shownScene } from "./board/board.js";
import { drawDiagram } from "./board/diagram.js";
import { byId, html, onSubmit, report } from "./dom.js";
import { parseFen } from "./fen.js";
import { currentGame, gameParameters } from "./game.js";
import { go, goToPosition, state } from "./state.js";

const TOAST_MILLISECONDS = 2500;

export function flip() {
  go({ flip: state.flip ? "" : "1" }, { replace: true });
}

/** @param {string} text */
function toast(text) {
  byId("toast").textContent = text;
  setTimeout(() => (byId("toast").textContent = ""), TOAST_MILLISECONDS);
}

/** @param {string} name @param {string} type @param {string} text */
function save(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), TOAST_MILLISECONDS);
}

/** A game against the tables is copied as played, and an analysis with best play to the end. */
async function copyPgn() {
  const line = String(state.tab !== "play" && currentGame() !== null);
  const { pgn } = await call("pgn", { ...gameParameters(), line });
  try {
    await navigator.clipboard.writeText(pgn);
    toast("PGN copied");
  } catch {
    save("mansuba.pgn", "application/x-chess-pgn", pgn);
    toast("The clipboard is closed to this page, so the PGN was saved");
  }
}

function takeFen() {
  const fen = byId("fen", HTMLInputElement)
    .value.replace(/[\s_]+/g, " ")
    .trim();
  try {
    parseFen(fen);
    goToPosition(fen, { problem: "" });
  } catch (error) {
    report(error);
  }
}

/** @param {string | null} theme The system's, if none is given. */
function setTheme(theme) {
  if (theme) document.documentElement.dataset.theme = theme;
  const isDark = theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  byId("theme").ariaPressed = String(isDark);
}

/** Storage throws where the user has switched it off. @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    // The theme then lasts as long as the page.
  }
}

byId("flip").addEventListener("click", flip);
byId("copy-pgn").addEventListener("click", () => copyPgn().catch(report));
byId("save-svg").addEventListener("click", () => {
  save(
    "mansuba.svg",
    "image/svg+xml",
    new XMLSerializer().serializeToString(drawDiagram(shownScene())),
  );
});
onSubmit("fen-form", takeFen);
byId("fen").addEventListener("input", (event) => {
  const { value } = byId("fen", HTMLInputElement);
  const isPasted = event instanceof InputEvent && event.inputType === "insertFromPaste";
  if (isPasted && value.includes("/")) takeFen();
});
byId("theme").addEventListener("click", () => {
  const theme = byId("theme").ariaPressed === "true" ? "light" : "dark";
  setTheme(theme);
  withStorage((storage) => storage.setItem("theme", theme));
});
setTheme(null);
withStorage((storage) => setTheme(storage.getItem("theme")));
