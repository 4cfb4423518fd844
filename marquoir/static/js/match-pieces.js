// The markup and the words that the match screen is drawn with. They are the server's: templates/scores/match/blanks.html.
import { find, findAll, setText } from "./page.js";

/** @type {{words: Record<string, string>, questions: Record<string, {text: string, answers: string[][]}>}} */
let parsed;

export function wording() {
  parsed ??= JSON.parse(/** @type {HTMLTemplateElement} */ (find("#wording")).content.textContent);
  return parsed;
}

/** @param {string} pattern @param {Phrase["values"]} values @returns {string} */
export function fill(pattern, values = {}) {
  return pattern.replace(/\{(\w+)\}/g, (_placeholder, name) => {
    const value = values[name];
    return typeof value === "object" ? say(value.key, value.values) : String(value);
  });
}

/** @param {string} key @param {Phrase["values"]} [values] */
export const say = (key, values) => fill(wording().words[key], values);

/** @param {string} name */
export function fromTemplate(name) {
  const { content } = /** @type {HTMLTemplateElement} */ (find(`#template-${name}`));
  return /** @type {HTMLElement} */ (document.importNode(content, true).firstElementChild);
}

/** Fill the blank tally in `piece`. @param {HTMLElement} piece @param {string[]} players @param {number[]} score */
export function fillTally(piece, players, score) {
  for (const [seat, name] of findAll(".tally bdi", piece).entries()) setText(name, players[seat]);
  for (const [seat, rounds] of findAll(".tally b", piece).entries()) setText(rounds, String(score[seat]));
}

/** Whether `element` was last drawn from other facts than these. @param {HTMLElement} element @param {unknown} facts */
export function isOutdated(element, facts) {
  const drawn = element.dataset.drawn;
  element.dataset.drawn = JSON.stringify(facts);
  return drawn !== element.dataset.drawn;
}
