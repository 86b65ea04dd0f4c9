// The board that the user touches: a diagram, under a grid that takes the pointer and the keyboard
// and names the squares to a screen reader.

import { all, byId, html } from "../dom.js";
import { drawArrows, drawDiagram, rowsOf } from "./diagram.js";
import { drawIcon, nameOf } from "./figures.js";

/** @import { Arrow, Scene } from "./diagram.js" */
/** @import { Figure } from "./figures.js" */

/**
 * What the user may do on the board.
 * @typedef {object} Controls
 * @property {(square: string) => boolean} [tap] Returns true if that was all the tap meant.
 * @property {(square: string) => boolean} [mayLift]
 * @property {(from: string) => string[]} [targets] Where a man may go; by default anywhere.
 * @property {(from: string, to: string | null) => void} [move] To null is off the board.
 * @property {(square: string, key: string) => boolean} [type] Returns true if the key was used.
 */

/** A pointer that travels fewer pixels than this has tapped. */
const SLIP = 5;
const KEY_STEPS = new Map([
  ["ArrowLeft", [0, -1]],
  ["ArrowRight", [0, 1]],
  ["ArrowUp", [-1, 0]],
  ["ArrowDown", [1, 0]],
]);

const [diagram, grid] = [byId("diagram"), byId("squares")];

/** @type {Scene} */
let scene = { files: 8, ranks: 8, men: new Map() };
/** @type {Controls} */
let controls = {};
let lifted = "";

/** @param {Scene} next @param {Controls} [nextControls] */
export function showBoard(next, nextControls = {}) {
  const isSameGrid = grid.hasChildNodes() && String(rowsOf(next)) === String(rowsOf(scene));
  [scene, controls] = [next, nextControls];
  if (!isSameGrid) makeGrid();
  lift("");
}

/** Draws arrows in place of the scene's own, or puts those back. @param {Arrow[]} [arrows] */
export function showArrows(arrows) {
  diagram
    .querySelector(".arrows")
    ?.replaceChildren(...drawArrows(scene, arrows ?? scene.arrows ?? []));
}

export function shownScene() {
  return scene;
}

function makeGrid() {
  const cell = (/** @type {string} */ square) =>
    html("div", { role: "gridcell", tabindex: -1, "data-square": square });
  grid.replaceChildren(
    ...rowsOf(scene).map((row) => html("div", { role: "row" }, ...row.map(cell))),
  );
  all("[data-square]", grid)[0].tabIndex = 0;
  byId("table").style.setProperty("--shape", String(scene.files / scene.ranks));
}

/** @param {string} square Empty to put the man down. */
function lift(square) {
  lifted = square;
  const targets = (square && controls.targets?.(square)) || [];
  diagram.replaceChildren(
    drawDiagram({
      ...scene,
      marked: [...(scene.marked ?? []), ...(square ? [square] : [])],
      dots: targets.filter((target) => !scene.men.has(target)),
      rings: targets.filter((target) => scene.men.has(target)),
    }),
  );
  for (const cell of all("[data-square]", grid)) {
    const at = cell.dataset.square ?? "";
    const man = scene.men.get(at);
    const content = man ? nameOf(man) : scene.holes?.includes(at) ? "hole" : "empty";
    const words = [at, content, scene.tints?.get(at)?.says, targets.includes(at) && "legal move"];
    cell.ariaLabel = words.filter(Boolean).join(", ");
    cell.ariaSelected = String(at === square);
    cell.classList.toggle("liftable", Boolean(controls.mayLift?.(at)));
  }
}

/** @param {string} from @param {string | null} to */
function mayMove(from, to) {
  return to !== from && (controls.targets?.(from).some((target) => target === to) ?? true);
}

/** @param {string} square */
function tap(square) {
  if (controls.tap?.(square)) return;
  const from = lifted;
  if (from && mayMove(from, square)) {
    lift("");
    controls.move?.(from, square);
  } else {
    lift(square !== from && controls.mayLift?.(square) ? square : "");
  }
}

/** @param {EventTarget | null} target */
function squareOf(target) {
  return (target instanceof HTMLElement && target.dataset.square) || null;
}

/**
 * Carries a figure under the pointer, once that has left its place.
 * @param {PointerEvent} press
 * @param {Figure} figure
 * @param {{ start?: () => void, drop: (square: string | null) => void, end?: () => void }} on
 */
export function drag(press, figure, on) {
  const ghost = drawIcon(figure);
  const side = grid.clientWidth / scene.files;
  const held = new AbortController();
  /** @param {"pointermove" | "pointerup" | "pointercancel"} type @param {(event: PointerEvent) => void} handle */
  const listen = (type, handle) => addEventListener(type, handle, { signal: held.signal });
  ghost.classList.add("ghost");
  listen("pointermove", ({ clientX, clientY }) => {
    if (!ghost.isConnected) {
      if (Math.hypot(clientX - press.clientX, clientY - press.clientY) < SLIP) return;
      document.body.append(ghost);
      on.start?.();
    }
    Object.assign(ghost.style, { width: `${side}px`, left: `${clientX}px`, top: `${clientY}px` });
  });
  const release = (/** @type {PointerEvent} */ event) => {
    held.abort();
    if (!ghost.isConnected) return;
    ghost.remove();
    on.end?.();
    if (event.type === "pointerup")
      on.drop(squareOf(document.elementFromPoint(event.clientX, event.clientY)));
  };
  listen("pointerup", release);
  listen("pointercancel", release);
}

grid.addEventListener("pointerdown", (press) => {
  const from = squareOf(press.target);
  const figure = from && scene.men.get(from);
  if (!from || !figure || press.button !== 0 || !controls.mayLift?.(from)) return;
  drag(press, figure, {
    start() {
      lift(from);
      diagram.querySelector(`[data-man="${from}"]`)?.setAttribute("opacity", "0.3");
    },
    end: () => lift(""),
    drop: (to) => mayMove(from, to) && controls.move?.(from, to),
  });
});

// A drag ends on another square than it began, and so clicks none.
grid.addEventListener("click", ({ target }) => {
  const square = squareOf(target);
  if (square) tap(square);
});

// The mouse leaves the focus off the grid, so that the arrow keys go on stepping through the game.
grid.addEventListener("mousedown", (event) => {
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
});

grid.addEventListener("keydown", (event) => {
  const [square, step] = [squareOf(event.target), KEY_STEPS.get(event.key)];
  if (!square || event.ctrlKey || event.metaKey || event.altKey) return;
  if (step) moveFocus(square, step);
  else if (event.key === "Enter" || event.key === " ") tap(square);
  else if (event.key === "Escape") lift("");
  else if (!controls.type?.(square, event.key)) return;
  event.preventDefault();
});

/** @param {string} square @param {number[]} step */
function moveFocus(square, [down, across]) {
  const rows = rowsOf(scene);
  const row = rows.findIndex((squares) => squares.includes(square));
  const next = rows[row + down]?.[rows[row].indexOf(square) + across] ?? square;
  for (const cell of all("[data-square]", grid)) {
    cell.tabIndex = cell.dataset.square === next ? 0 : -1;
    if (cell.tabIndex === 0) cell.focus();
  }
}
