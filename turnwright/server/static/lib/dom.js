// Finding and making elements. A page that lacks what a script expects of it fails at once, and says what it lacks.

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {unknown} node
 * @param {string} what
 * @param {new () => T} [type]
 */
function expected(node, what, type) {
  if (node instanceof (type ?? HTMLElement)) return /** @type {T} */ (node);
  throw new TypeError(`The page has no ${type?.name ?? "element"} for ${what}`);
}

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 */
export const byId = (id, type) => expected(document.getElementById(id), `#${id}`, type);

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {ParentNode} within
 * @param {string} selector
 * @param {new () => T} [type]
 */
export const find = (within, selector, type) => expected(within.querySelector(selector), selector, type);

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {ParentNode} within
 * @param {string} selector
 * @param {new () => T} [type]
 */
export const findAll = (within, selector, type) =>
  [...within.querySelectorAll(selector)].map((node) => expected(node, selector, type));

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {Element} node
 * @param {string} selector
 * @param {new () => T} [type]
 */
export const closest = (node, selector, type) => expected(node.closest(selector), selector, type);

/** @param {Element} node */
export const parentOf = (node) => expected(node.parentElement, `the parent of ${node.tagName}`);

/**
 * A form's field, by its name.
 * @template {HTMLElement} T
 * @param {HTMLFormElement} form
 * @param {string} name
 * @param {new () => T} type
 */
export const control = (form, name, type) => expected(form.elements.namedItem(name), `[name=${name}]`, type);

/** @type {(node: unknown) => node is Control} */
export const isControl = (node) =>
  node instanceof HTMLInputElement ||
  node instanceof HTMLSelectElement ||
  node instanceof HTMLTextAreaElement;

/**
 * @param {unknown} node
 * @returns {node is HTMLInputElement & { type: "checkbox" }}
 */
export const isCheckbox = (node) => node instanceof HTMLInputElement && node.type === "checkbox";

/**
 * A data- attribute that must be there.
 * @param {HTMLElement} node
 * @param {string} name as `dataset` spells it
 */
export function data(node, name) {
  const value = node.dataset[name];
  if (value === undefined) throw new TypeError(`The page's ${node.tagName} has no data for ${name}`);
  return value;
}

/** @param {string} name */
export const meta = (name) =>
  document.querySelector(`meta[name=${name}]`)?.getAttribute("content") ?? undefined;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * A button that does not send its form.
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Partial<HTMLButtonElement>} [properties]
 */
export const button = (label, onclick, properties) =>
  element("button", { type: "button", onclick, ...properties }, label);

/**
 * Of a row of buttons, marks the one that has this value.
 * @param {HTMLElement} row
 * @param {string} value
 */
export function press(row, value) {
  for (const each of row.querySelectorAll("button")) each.ariaPressed = String(each.value === value);
}

/**
 * Opens whatever is folded around an element.
 * @param {Element | null | undefined} node
 */
export function unfold(node) {
  for (let above = node; above; above = above.parentElement) {
    if (above instanceof HTMLDetailsElement) above.open = true;
  }
}

/**
 * Draws part of a page again, and gives the focus back to the element that has the id of the one that had it.
 * @param {() => void} redraw
 */
export function keepingFocus(redraw) {
  const focused = document.activeElement?.id ?? "";
  redraw();
  document.getElementById(focused)?.focus();
}
