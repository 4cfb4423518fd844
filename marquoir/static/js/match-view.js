// Draw the state on the match screen. The markup and the words are the server's: templates/scores/match/.
// Elements are changed in place, as a tap is lost if its button is replaced under the finger.
import { currentSheets, isInOtherBook, rematchOf, sheetOf } from "./evening.js";
import { isTooQuick, shownSheet } from "./match-state.js";
import { addressOf, find, findAll, HOME, pointTo, ROOT, setText } from "./page.js";
import { nameFields, showPicked } from "./start-form.js";

/** @type {{words: Record<string, string>, questions: Record<string, {text: string, answers: string[][]}>}} */
let wording;

/** @param {string} pattern @param {Phrase["values"]} values @returns {string} */
function fill(pattern, values = {}) {
  return pattern.replace(/\{(\w+)\}/g, (_placeholder, name) => {
    const value = values[name];
    return typeof value === "object" ? say(value.key, value.values) : String(value);
  });
}

/** @param {string} key @param {Phrase["values"]} [values] */
const say = (key, values) => fill(wording.words[key], values);

/** Needs no state, as that may be what is at fault. */
export const showFault = () => setText(find("#notice"), say("bug"));

/** @param {string} name */
function fromTemplate(name) {
  const { content } = /** @type {HTMLTemplateElement} */ (find(`#template-${name}`));
  return /** @type {HTMLElement} */ (document.importNode(content, true).firstElementChild);
}

/** Whether `element` was last drawn from other facts than these. @param {HTMLElement} element @param {unknown} facts */
function isOutdated(element, facts) {
  const drawn = element.dataset.drawn;
  element.dataset.drawn = JSON.stringify(facts);
  return drawn !== element.dataset.drawn;
}

/** Put a template in `container`, unless it is there. @param {HTMLElement} container @param {string} name */
function show(container, name) {
  if (container.dataset.shows === name) return;
  container.dataset.shows = name;
  container.replaceChildren(...fromTemplate(name).children);
}

/** The match's page as the server last sent it, for the parts that only the server can draw. @type {ParentNode | null} */
let servedPage = null;

/** @param {ParentNode} page */
export function useServedPage(page) {
  servedPage = page;
}

/** @param {State} state @param {Sheet} sheet */
function drawServedParts({ served }, sheet) {
  const isCurrent = served?.copy.version === sheet.copy.version && !sheet.hasSteps;
  for (const part of findAll("[data-served]")) {
    const name = part.dataset.served;
    const applies = served && (isCurrent || name === "tally" || name === "tools");
    const html = (applies && servedPage?.querySelector(`[data-served=${name}]`)?.innerHTML) || "";
    if (isOutdated(part, html) && part.innerHTML !== html) part.innerHTML = html;
  }
}

/** The style sheet shrinks a name until its longest word fits. @param {HTMLElement} element @param {string[]} names */
function fitNames(element, names) {
  const widthOf = (/** @type {string} */ word) =>
    [...word].length + 0.4 * (word.split(/[\p{Lu}mw]/u).length - 1);
  const words = names.join(" ").split(/[ -]/);
  element.style.setProperty("--letters", String(Math.max(...words.map(widthOf))));
  element.style.setProperty("--length", String(Math.max(...names.map(widthOf))));
}

/** @param {State} state @param {Sheet} sheet */
function drawPlaying({ near }, { copy, lines, score }) {
  setText(find("#prompt"), say("prompt", { number: lines.length + 1 }));
  for (const seat of [0, 1]) {
    const card = find(`#seat${seat}`);
    const pips = find(".pips", card);
    if (pips.children.length !== copy.target) pips.innerHTML = "<i></i>".repeat(copy.target);
    for (const [index, pip] of [...pips.children].entries()) pip.classList.toggle("on", index < score[seat]);
    setText(find(".score", card), String(score[seat]));
    find(".point", card).hidden = score[seat] !== copy.target - 1;
    find(".unsent", card).hidden = !lines.some((line) => line.waiting && line.winner === seat);
    for (const half of [card, find(`#call${seat}`)])
      half.classList.toggle("far", near !== null && seat !== near);
    find(`#call${seat}`).setAttribute("href", `${HOME}check/call?match=${copy.id}&caller=${seat}`);
  }
  find("#call").setAttribute("href", `${HOME}check/call?match=${copy.id}`);
  find("#swap").setAttribute("href", addressOf(copy.id, near === 0 ? 1 : 0));
  find("#upright").setAttribute("href", addressOf(copy.id));
}

/** @param {State} state @param {Sheet} sheet */
function drawEnding({ evening, near }, { copy, score, winner }) {
  setText(find(".final"), (winner === 1 ? [score[1], score[0]] : score).join("–"));
  if (winner !== null) {
    for (const headline of findAll(".headline")) {
      const isShown = near !== null || !headline.matches(".across");
      headline.hidden = !isShown;
      setText(headline, isShown ? say("victory", { name: copy.players[winner] }) : "");
      fitNames(headline, [copy.players[winner]]);
    }
  }
  const id = rematchOf(evening, copy.id);
  const rematch = sheetOf(evening, id);
  const isBegun = id && (!rematch || rematch.lines.length || copy.rematch);
  const begun = rematch?.inProgress === false ? "seeRematch" : "joinRematch";
  find("#rematch").hidden = Boolean(isBegun);
  find("#join").hidden = !isBegun;
  setText(find("#join"), say(begun));
  if (id) find("#join").setAttribute("href", addressOf(id, near));
}

/** @param {Sheet} sheet @param {Line} line @param {number} number */
function lineRow({ copy, counted }, { winner, waiting }, number) {
  const row = fromTemplate(`line-${winner ?? "blocked"}`);
  row.classList.toggle("waiting", waiting);
  row.classList.toggle("uncounted", number > counted);
  setText(find("th", row), String(number));
  if (number <= counted) row.querySelector(".not-counted")?.remove();
  const pencil = find("a", row);
  pencil.id = `correct${number}`;
  pencil.setAttribute("href", `${addressOf(copy.id)}/rounds/${number}`);
  pencil.setAttribute("aria-label", say("correct", { number }));
  (waiting ? pencil : find(".not-sent", row)).remove();
  return row;
}

/** @param {State} state @param {Sheet} sheet */
function drawSheet({ wrongLine }, sheet) {
  const { copy, lines, counted, inProgress } = sheet;
  const body = find("#lines");
  while (body.children.length > lines.length) body.lastElementChild?.remove();
  lines.forEach((line, index) => {
    const row = /** @type {HTMLElement | undefined} */ (body.children[index]);
    const facts = [copy.id, line, index < counted];
    if (row && !isOutdated(row, facts)) return;
    const fresh = lineRow(sheet, line, index + 1);
    isOutdated(fresh, facts);
    if (row) row.replaceWith(fresh);
    else body.append(fresh);
  });
  find("#entry").hidden = !inProgress;
  setText(find("#entry th"), String(lines.length + 1));
  findAll("#entry input").forEach((cell, seat) => {
    cell.setAttribute("aria-label", say("cell", { name: copy.players[seat] }));
    cell.ariaInvalid = wrongLine ? "true" : null;
  });
  const error = find("#line-error");
  setText(error, wrongLine ? say("wrongLine") : "");
  if (isOutdated(error, wrongLine) && wrongLine) error.scrollIntoView({ block: "nearest" });
  setText(find("#later-rounds"), counted < lines.length ? say("laterRounds", { number: counted }) : "");
  find("#face").hidden = !inProgress;
  find("#face").setAttribute("href", addressOf(copy.id, 0));
}

/** @param {State} state @param {Sheet} sheet */
function drawMatch(state, sheet) {
  const { players, target } = sheet.copy;
  const ending = sheet.winner === null ? "stopped" : "victory";
  show(find("#match"), "match");
  show(find(".table-side"), sheet.inProgress ? "playing" : ending);
  for (const name of findAll("[data-seat]")) {
    const player = players[Number(name.dataset.seat)];
    setText(find("bdi", name), player);
    fitNames(name, players);
  }
  (sheet.inProgress ? drawPlaying : drawEnding)(state, sheet);
  drawSheet(state, sheet);
  drawServedParts(state, sheet);
  find("#undo").toggleAttribute("disabled", !sheet.lines.length);
  setText(find("#goal"), sheet.inProgress ? say(`target${target}`) : "");
  setText(find("#spoken"), players.map((name, seat) => `${name} ${sheet.score[seat]}`).join(", "));
  document.title = `${say("versus", { first: players[0], second: players[1] })} · Marquoir`;
}

/** @param {Sheet} sheet */
function matchLink({ copy, score, lines, inProgress, hasSteps }) {
  const link = fromTemplate("link");
  const state = inProgress ? say("resume", { number: lines.length + 1 }) : say("over");
  link.setAttribute("href", addressOf(copy.id));
  setText(
    find("b", link),
    say("score", { first: copy.players[0], second: copy.players[1], score: score.join("–") }),
  );
  setText(find("small", link), hasSteps ? `${state} · ${say("waiting")}` : state);
  return link;
}

/** The phone's own Home: its matches, and the start form. @param {State} state */
function drawList({ evening, renaming }) {
  show(find("#match"), "list");
  document.title = "Marquoir";
  for (const part of findAll("#goal, #notices [data-served]")) part.replaceChildren();
  const sheets = currentSheets(evening);
  const list = find("#kept");
  if (isOutdated(list, sheets)) list.replaceChildren(...sheets.map(matchLink));
  find("#book-tools").hidden = !evening.book?.players.length;
  const form = /** @type {HTMLFormElement} */ (find("#start"));
  if (isOutdated(form, renaming?.token ?? null) && renaming) fillStart(renaming);
  const newcomers = evening.steps.flatMap((step) => (step.kind === "start" ? step.players : []));
  const names = [...new Set([...newcomers, ...(evening.book?.players ?? [])])].slice(0, 12);
  if (!isOutdated(find(".chips", form), names)) return;
  const chips = names.map((name) => Object.assign(fromTemplate("chip"), { value: name, textContent: name }));
  find(".chips", form).replaceChildren(...chips);
  showPicked(form);
}

/** @param {{players: Pair, target: number}} wanted */
export function fillStart({ players, target }) {
  const form = /** @type {HTMLFormElement} */ (find("#start"));
  for (const [seat, field] of nameFields(form).entries()) field.value = players[seat];
  /** @type {HTMLSelectElement} */ (find("[name=target]", form)).value = String(target);
  showPicked(form);
}

/** Name the scorebook when the server is not there to do it. @param {State} state @param {Sheet | null} sheet */
function drawBookTitle({ evening }, sheet) {
  const line = document.querySelector(".which-book");
  if (!line) return;
  const isElsewhere = sheet && (sheet.copy.book === null || isInOtherBook(evening, sheet.copy));
  const title = isElsewhere ? "" : (evening.book?.title ?? "");
  line.toggleAttribute("hidden", !title);
  setText(find("span", line), title);
}

/** @param {State} state */
function drawQuestion({ question, lastTap }) {
  const box = find("#question");
  const wasAsking = !box.hidden;
  box.hidden = !question;
  find("#match").inert = Boolean(question);
  if (!isOutdated(box, question)) return;
  if (!question) {
    box.replaceChildren();
    if (wasAsking && lastTap) document.getElementById(box.dataset.from ?? "")?.focus({ preventScroll: true });
    return;
  }
  const { text, answers } = wording.questions[question.key];
  const heading = fromTemplate("asked");
  setText(heading, fill(text, question.values));
  const buttons = answers.map(([value, label]) => {
    const textContent = fill(label, question.values);
    return Object.assign(fromTemplate("answer"), { id: `answer-${value}`, value, textContent });
  });
  box.replaceChildren(heading, ...buttons);
  if (!wasAsking) box.dataset.from = lastTap?.button ?? "";
  box.focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** @param {State} state @param {number} now @param {boolean} isDurable */
function drawNotices({ remark, trouble, question, refusals, renaming }, now, isDurable) {
  const fresh = remark && now < remark.until ? remark : null;
  const lasting = trouble === "offline" && !isDurable ? "offlineInMemory" : trouble;
  /** @type {Phrase | null} */
  const phrase = fresh ?? (lasting && !question ? { key: lasting } : null);
  setText(find("#notice"), phrase ? say(phrase.key, phrase.values) : "");
  find("#notices").classList.toggle("pinned", Boolean(fresh));
  if (phrase || question) for (const flash of findAll("[data-flash]")) flash.remove();
  pointTo(question || renaming ? undefined : refusals[0]);
}

/** @param {State} state @param {number} now @param {boolean} isDurable */
export function draw(state, now, isDurable) {
  wording ??= JSON.parse(/** @type {HTMLTemplateElement} */ (find("#wording")).content.textContent);
  const sheet = shownSheet(state);
  const screen = find("#match");
  if (sheet) drawMatch(state, sheet);
  else if (!state.served) drawList(state); // a match that goes while on screen stays there, out of use
  if (!state.served) drawBookTitle(state, sheet);
  const isFacing = state.near !== null && screen.querySelector(".seats") !== null;
  document.body.classList.toggle("facing", isFacing);
  document.body.classList.toggle("cut-off", Boolean(state.trouble));
  drawQuestion(state);
  drawNotices(state, now, isDurable);
  for (const button of findAll("#match button[id], #question button")) {
    const isOutOfUse = state.trouble === "gone" && !sheet && state.served && screen.contains(button);
    button.setAttribute("aria-disabled", String(Boolean(isOutOfUse) || isTooQuick(state, button.id, now)));
  }
  const address = addressOf(state.matchId, state.near).slice(HOME.length);
  for (const link of findAll("[data-language]")) link.setAttribute("href", `${ROOT}${link.lang}/${address}`);
}
