// What the score scripts need of any page: its addresses, its elements and its notice.
import { isUnsaved } from "./evening.js";

export const ROOT = document.body.dataset.root ?? "/";
export const LANGUAGE = document.documentElement.lang;
export const HOME = `${ROOT}${LANGUAGE}/`;

/** The address of a match's screen, or of the list of matches. @param {string | null} id @param {Seat | null} near */
export function addressOf(id, near = null) {
  if (id === null) return HOME;
  const address = isUnsaved(id) ? `${HOME}evening?match=${id}` : `${HOME}matches/${id}`;
  return near === null ? address : `${address}${isUnsaved(id) ? "&" : "?"}face=${near}`;
}

/** An element that the page must have. @param {string} selector @param {ParentNode} within */
export function find(selector, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new TypeError(`This page has no ${selector}`);
  return found;
}

/** @param {string} selector @param {ParentNode} within */
export const findAll = (selector, within = document) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** Writing the same text again would make a screen reader repeat it. @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {string} name */
export function fromTemplate(name) {
  const { content } = /** @type {HTMLTemplateElement} */ (find(`#template-${name}`));
  return /** @type {HTMLElement} */ (document.importNode(content, true).firstElementChild);
}

/** Whether `element` was last drawn from other facts than these. @param {HTMLElement} element @param {unknown} facts */
export function isOutdated(element, facts) {
  const drawn = element.dataset.drawn;
  element.dataset.drawn = JSON.stringify(facts);
  return drawn !== element.dataset.drawn;
}

/** Lead to the question about a step that the server turned down. @param {Refusal | undefined} refusal */
export function pointTo(refusal) {
  const link = find("#unsent");
  link.hidden = !refusal;
  if (refusal) link.setAttribute("href", `${HOME}evening?match=${refusal.step.match}`);
}

export const newToken = () => crypto.getRandomValues(new Uint32Array(4)).join("-"); // randomUUID needs HTTPS

/** @param {{timeStamp: number}} event @param {string} button @returns {Tap} */
export const tapOf = (event, button) => ({
  button,
  at: event.timeStamp,
  date: new Date().toISOString(),
  token: newToken(),
});
