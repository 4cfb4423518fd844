// Draw the state on the match screen. The markup and the words are the server's: templates/scores/match/.
// Elements are changed in place, as a tap is lost if its button is replaced under the finger.
import { rematchOf } from "./beginning.js";
import { isInOtherBook, sheetOf } from "./evening.js";
import { drawNotices, drawQuestion, fillTally, say } from "./match-messages.js";
import { isTooQuick, listedSheets, shownSheet } from "./match-state.js";
import { csrfToken } from "./outbox.js";
import { addressOf, find, findAll, fromTemplate, HOME, isOutdated, ROOT, setText } from "./page.js";
import { nameFields, showPicked } from "./start-form.js";

/** Needs no state, as that may be what is at fault. */
export const showFault = () => setText(find("#notice"), say("bug"));

/** Put a template in `container`, unless it is there. @param {HTMLElement} container @param {string} name */
function show(container, name) {
  if (container.dataset.shows === name) return;
  container.dataset.shows = name;
  container.replaceChildren(...fromTemplate(name).children);
}

/** @param {Copy} copy */
function standing({ players, tally }) {
  const [first, second] = tally ?? [0, 0];
  const score = `${Math.max(first, second)}–${Math.min(first, second)}`;
  return first === second
    ? say("allSquare", { score })
    : say("leads", { name: players[first > second ? 0 : 1], score });
}

/** What only the server can know. A match that it has yet to hear of shows none of it. @param {Sheet} sheet */
function drawServerFacts({ copy, inProgress, hasSteps }) {
  const { id, version, book, playerIds, tally, day } = copy;
  /** @type {Record<string, string | null | undefined>} */
  const values = { MATCH: id, BOOK: book, FIRST: playerIds?.[0], SECOND: playerIds?.[1] };
  for (const each of findAll("[data-address]")) {
    const address = String(each.dataset.address).replace(
      /MATCH|BOOK|FIRST|SECOND/g,
      (name) => values[name] ?? "",
    );
    each.setAttribute(each instanceof HTMLFormElement ? "action" : "href", address);
  }
  for (const each of findAll("[data-for=owner]")) each.hidden = !book;
  for (const each of findAll("[data-for=saved]")) each.hidden = version === 0;
  for (const field of findAll("#carry-on [name=csrf_token]"))
    if (csrfToken) field.setAttribute("value", csrfToken);
  find("#tally").hidden = !(inProgress && tally?.some(Boolean));
  if (tally && isOutdated(find("#tally"), tally)) {
    const figures = Object.assign(document.createElement("b"), { textContent: tally.join("–") });
    find("#tally").replaceChildren(`${say("headToHead")} `, figures);
  }
  for (const link of findAll("#standing")) {
    link.hidden = !tally || !day || hasSteps; // the day comes with the tally that counts this match
    setText(find("span", link), standing(copy));
  }
  setText(find("#day"), inProgress || hasSteps ? "" : (day ?? ""));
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
function drawEnding({ evening, near, trouble }, { copy, score, winner }) {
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
  const isBegun = rematch ? rematch.lines.length > 0 || copy.rematch === id : id && !trouble;
  const begun = (rematch ? !rematch.inProgress : copy.rematchIsOver) ? "seeRematch" : "joinRematch";
  const isAGroup = copy.version ? copy.othersWait : (evening.book?.players.length ?? 0) > 2;
  for (const link of findAll("#stays")) link.hidden = !isAGroup || begun === "seeRematch";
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
  // What was typed is about one round of one game, whichever id that game has by now.
  const hasBeenDrawn = "drawn" in find("#entry").dataset;
  const isNewLine = isOutdated(find("#entry"), [copy.formerIds?.[0] ?? copy.id, lines.length]);
  findAll("#entry input").forEach((cell, seat) => {
    if (isNewLine && hasBeenDrawn) /** @type {HTMLInputElement} */ (cell).value = "";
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
  drawServerFacts(sheet);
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
  fillTally(link, copy.players, score);
  setText(find("small", link), hasSteps ? `${state} · ${say("waiting")}` : state);
  return link;
}

/** The phone's own Home: its matches, and the start form. @param {State} state */
function drawList(state) {
  const { evening, renaming } = state;
  show(find("#match"), "list");
  document.title = "Marquoir";
  setText(find("#goal"), "");
  find("#tally").hidden = true;
  const sheets = listedSheets(state);
  const list = find("#kept");
  if (isOutdated(list, sheets)) list.replaceChildren(...sheets.map(matchLink));
  find("#book-tools").hidden = !evening.book?.players.length;
  const form = /** @type {HTMLFormElement} */ (find("#start"));
  if (isOutdated(form, renaming?.token ?? null) && renaming) fillStart(renaming);
  const newcomers = sheets.flatMap(({ copy }) => (copy.version ? [] : copy.players));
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

/** @param {State} state @param {number} now @param {boolean} isDurable */
export function draw(state, now, isDurable) {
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
