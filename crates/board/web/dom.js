// Finding and making elements. Strings become text nodes, so nobody's words are ever read as markup.

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} id
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function find(tag, id) {
  const found = document.querySelector(`${tag}#${id}`);
  if (!found) throw new Error(`The page has no ${tag}#${id}.`);
  return /** @type {HTMLElementTagNameMap[Tag]} */ (found);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function html(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 * @returns {SVGElement}
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @param {HTMLFormElement} form
 * @param {() => unknown} action
 */
export function onSubmit(form, action) {
  form.onsubmit = (event) => {
    event.preventDefault();
    action();
  };
}

/**
 * Shows a button only while there is something for it to do.
 * @param {string} id
 * @param {(() => unknown) | false | null | undefined} action
 */
export function offer(id, action) {
  Object.assign(find("button", id), { hidden: !action, onclick: action || null });
}

/**
 * The same for a button that keeps its place, so that its neighbours do not move under the pointer.
 * @param {string} id
 * @param {(() => unknown) | false | "" | null | undefined} action
 */
export function enable(id, action) {
  Object.assign(find("button", id), { disabled: !action, onclick: action || null });
}

const DOUBLE_TAP_MILLISECONDS = 500;

/**
 * Takes a double tap for one.
 * @param {HTMLButtonElement} button
 * @param {() => unknown} action
 */
export function onSinglePress(button, action) {
  button.onclick = () => {
    if (button.ariaDisabled) return;
    button.ariaDisabled = "true";
    setTimeout(() => (button.ariaDisabled = null), DOUBLE_TAP_MILLISECONDS);
    return action();
  };
}

/**
 * Shows a notice with its buttons, unless there is nothing to say.
 * @param {string} id
 * @param {string} text
 */
export function notify(id, text) {
  const notice = find("div", id);
  notice.hidden = !text;
  notice.querySelector("p")?.replaceChildren(text);
}

/** @type {(error: unknown) => string} */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

let toastTimer = 0;

/**
 * Shows a message for a few seconds, or takes the last one away.
 * @param {string} message
 */
export function toast(message) {
  const box = find("p", "toast");
  box.textContent = message;
  box.hidden = !message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (box.hidden = true), 6000);
}

/** @type {Set<number>} */
const lateReplies = new Set();

/**
 * Says after so long that the page is waiting, until the result is called.
 * @param {number} milliseconds
 */
export function showWaiting(milliseconds) {
  const show = () => (find("p", "waiting").hidden = !lateReplies.size);
  const timer = setTimeout(() => lateReplies.add(timer) && show(), milliseconds);
  return () => {
    clearTimeout(timer);
    lateReplies.delete(timer);
    show();
  };
}

/** Lets only the newest of some overlapping requests take effect. */
export class Newest {
  #count = 0;

  /**
   * Outdates all earlier requests.
   * @returns {() => boolean} Whether this one is still the newest.
   */
  begin() {
    const mine = ++this.#count;
    return () => mine === this.#count;
  }
}
