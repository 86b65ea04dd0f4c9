// Finding and making elements. Text only ever enters the page as text nodes.

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof (type ?? HTMLElement))) throw new Error(`the page lacks #${id}`);
  return /** @type {T} */ (/** @type {Element} */ (found));
}

/** @param {string} selector @param {ParentNode} [parent] */
export function all(selector, parent = document) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
}

/** @typedef {Record<string, string | number | boolean>} Attributes */
/** @typedef {Node | string} Child */

/**
 * @template {Element} T
 * @param {T} element @param {Attributes} attributes @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {string} tag @param {Attributes} [attributes] @param {Child[]} children */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} [attributes] @param {Child[]} children */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Words for a screen reader alone. @param {string} text */
export function unseen(text) {
  return html("span", { class: "unseen" }, text);
}

/** @param {Attributes} attributes @param {() => void} action @param {Child[]} children */
export function button(attributes, action, ...children) {
  const made = html("button", { type: "button", ...attributes }, ...children);
  made.addEventListener("click", action);
  return made;
}

/**
 * Replaces an element's children, and keeps the keyboard's place among its buttons.
 * @param {HTMLElement} parent @param {Child[]} children
 * @param {number} [place] The button to focus instead, if one had the focus.
 */
export function refill(parent, children, place) {
  const focused = all("button", parent).findIndex((old) => old === document.activeElement);
  parent.replaceChildren(...children);
  const buttons = all("button", parent);
  if (focused >= 0) (buttons[place ?? focused] ?? buttons.at(-1))?.focus({ preventScroll: true });
}

/**
 * Buttons of which one is pressed. Returns the function that says which.
 * @param {string} id @param {(value: string) => void} choose
 */
export function choice(id, choose) {
  const buttons = all("button", byId(id));
  for (const each of buttons)
    each.addEventListener("click", () => choose(each.dataset.value ?? ""));
  return (/** @type {string} */ value) => {
    for (const each of buttons) each.ariaPressed = String(each.dataset.value === value);
  };
}

/** @param {string} id @param {() => void} action */
export function onSubmit(id, action) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/** Shows a failure, unless the page itself gave the request up. @param {unknown} error */
export function report(error) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  const message = error instanceof Error ? error.message : String(error);
  Object.assign(byId("error"), { textContent: message, hidden: false });
}

/** @param {number} milliseconds @param {AbortSignal} signal */
export async function pause(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}
