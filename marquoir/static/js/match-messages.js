// What the match screen has to say: its words, its notice, and the question that waits for an answer.
// The words are the server's: scores/pages/wording.py.
import { shownSheet } from "./match-state.js";
import { find, findAll, fromTemplate, isOutdated, LANGUAGE, pointTo, setText } from "./page.js";

/** @type {{words: Record<string, string>, questions: Record<string, {text: string, answers: string[][]}>}} */
let parsed;

function wording() {
  parsed ??= JSON.parse(/** @type {HTMLTemplateElement} */ (find("#wording")).content.textContent);
  return parsed;
}

/** @param {string} pattern @param {Phrase["values"]} values @returns {string} */
function fill(pattern, values = {}) {
  return pattern.replace(/\{(\w+)\}/g, (_placeholder, name) => {
    const value = values[name];
    return typeof value === "object" ? say(value.key, value.values) : String(value);
  });
}

/** @param {string} key @param {Phrase["values"]} [values] */
export const say = (key, values) => fill(wording().words[key], values);

/** Fill the blank tally in `piece`. @param {HTMLElement} piece @param {string[]} players @param {number[]} score */
export function fillTally(piece, players, score) {
  for (const [seat, name] of findAll(".tally bdi", piece).entries()) setText(name, players[seat]);
  for (const [seat, rounds] of findAll(".tally b", piece).entries()) setText(rounds, String(score[seat]));
}

/** @param {SmallSheet} sheet @param {string} whose a key of the words */
function smallSheet({ players, rounds, playedAt }, whose) {
  const figure = fromTemplate("small-sheet");
  const score = [0, 1].map((seat) => rounds.filter((winner) => winner === seat).length);
  const when =
    playedAt &&
    new Date(playedAt).toLocaleString(LANGUAGE, { weekday: "long", hour: "numeric", minute: "numeric" });
  setText(find("small", figure), [say(whose), when].filter(Boolean).join(" · "));
  fillTally(figure, players, score);
  const items = rounds.map((winner) => {
    const textContent = winner === null ? say("blocked") : players[winner];
    return Object.assign(document.createElement("li"), { textContent });
  });
  find("ol", figure).replaceChildren(...items);
  return figure;
}

/** “Same” is offered once under each sheet that the game may be. @param {Prompt} question */
function sheetsAndAnswers({ key, values, mine, theirs = [] }) {
  const answers = wording().questions[key].answers.flatMap(([value, label]) => {
    const button = (/** @type {string} */ id) =>
      Object.assign(fromTemplate("answer"), { id, value, textContent: fill(label, values) });
    if (value !== "same") return [button(`answer-${value}`)];
    return theirs.flatMap((sheet, index) => {
      const same = button(`answer-same${index}`);
      same.dataset.match = sheet.id;
      return [smallSheet(sheet, "alreadySaved"), same];
    });
  });
  return mine ? [smallSheet(mine, "onThisPhone"), ...answers] : answers;
}

/** Between games, the players may put the phone away. @param {State} state @param {boolean} isDurable @returns {Phrase | null} */
function troubleOf(state, isDurable) {
  const { trouble, evening } = state;
  if (trouble === "offline" && !isDurable) return { key: "offlineInMemory" };
  const count = evening.steps.filter((step) => step.kind === "round").length;
  const isCutOff = trouble === "offline" || trouble === "storage";
  if (isCutOff && count && !shownSheet(state)?.inProgress) return { key: "unsentRounds", values: { count } };
  return trouble && { key: trouble };
}

/** @param {State} state */
export function drawQuestion({ question, lastTap }) {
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
  const heading = fromTemplate("asked");
  setText(heading, fill(wording().questions[question.key].text, question.values));
  box.replaceChildren(heading, ...sheetsAndAnswers(question));
  if (!wasAsking) box.dataset.from = lastTap?.button ?? "";
  box.focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** @param {State} state @param {number} now @param {boolean} isDurable */
export function drawNotices(state, now, isDurable) {
  const { remark, question, refusals, renaming } = state;
  const fresh = remark && now < remark.until ? remark : null;
  const phrase = fresh ?? (question ? null : troubleOf(state, isDurable));
  setText(find("#notice"), phrase ? say(phrase.key, phrase.values) : "");
  find("#notices").classList.toggle("pinned", Boolean(fresh));
  if (phrase || question) for (const flash of findAll("[data-flash]")) flash.remove();
  pointTo(question || renaming ? undefined : refusals[0]);
}
