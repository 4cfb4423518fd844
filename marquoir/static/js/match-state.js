// The state of the match screen, and every way in which it changes. Each function is pure.
import * as beginning from "./beginning.js";
import * as evenings from "./evening.js";
import { answered, questionAbout, result, tapQuestion, undoQuestion } from "./match-questions.js";

/** Two taps on a button this close together are one gesture. */
const DOUBLE_TAP_MS = 350;
/** Up to this, the second one is doubtful: it is refused, and the screen says so. */
const TOO_QUICK_MS = 600;
const VICTORY_MS = 1200;
const REMARK_MS = 6000;
/** A tap that follows a refusal this closely was made without reading it. */
const READING_MS = 1000;
const NAME_LENGTH = 40;

/** @type {State} */
export const INITIAL = {
  evening: evenings.EMPTY,
  matchId: null,
  near: null,
  served: null,
  trouble: null,
  remark: null,
  question: null,
  refusals: [],
  postponed: [],
  renaming: null,
  wrongLine: false,
  lastTap: null,
  guardedUntil: 0,
};

/** @param {State} state */
export const shownSheet = (state) => evenings.sheetOf(state.evening, state.matchId);

/** The matches that the phone's own Home offers. One that nobody scored is not among them. @param {State} state */
export const listedSheets = (state) =>
  evenings.currentSheets(state.evening).filter(({ lines }) => lines.length);

/** @param {State} state @param {Phrase} phrase @param {number} now @returns {State} */
export const told = (state, phrase, now) => ({ ...state, remark: { ...phrase, until: now + REMARK_MS } });

/** @param {State} state @param {number} now @returns {State} */
const guarded = (state, now, duration = TOO_QUICK_MS) => ({ ...state, guardedUntil: now + duration });

/** @param {State} state @param {Prompt} question @param {number} now */
const asking = (state, question, now) => guarded({ ...state, question, remark: null }, now);

/** @param {State} state @param {string} button @param {number} now */
export function isTooQuick({ lastTap, guardedUntil }, button, now) {
  return now < guardedUntil || (lastTap?.button === button && now < lastTap.at + TOO_QUICK_MS);
}

/** When the screen next changes by itself. @param {State} state @param {number} now */
export function nextChange({ lastTap, guardedUntil, remark }, now) {
  const times = [guardedUntil, lastTap ? lastTap.at + TOO_QUICK_MS : 0, remark?.until ?? 0];
  return Math.min(...times.filter((time) => time > now));
}

/** A tap clears the remark, unless that would hide a tap that was not counted. @param {State} state @param {Tap} tap @returns {State} */
function withoutOldRemark(state, { button, at }) {
  const { remark, lastTap } = state;
  if (!remark || at >= remark.until || !["tooQuick", "missedTap"].includes(remark.key)) {
    return { ...state, remark: null };
  }
  const wasRead = at >= remark.until - REMARK_MS + READING_MS;
  const isSecondTry = remark.key === "tooQuick" && wasRead && lastTap?.button === button;
  return isSecondTry ? { ...state, remark: null } : told(state, { key: "missedTap" }, at);
}

/** Every tap passes here: it acts, or the screen says why not. @param {State} state @param {Tap} tap @param {(state: State) => State} act */
export function tapped(state, tap, act) {
  const { button, at } = tap;
  if (state.trouble === "gone" && state.served && !state.question) return state;
  if (!isTooQuick(state, button, at))
    return act({ ...withoutOldRemark(state, tap), lastTap: { button, at } });
  const isOneGesture = state.lastTap && at < state.lastTap.at + DOUBLE_TAP_MS;
  return isOneGesture ? state : told(state, { key: "tooQuick" }, at);
}

/** Show a match, or with null the list of matches. @param {State} state @param {string | null} id @param {Seat | null} near @returns {State} */
export function opened(state, id, near) {
  const sheet = evenings.sheetOf(state.evening, id);
  const matchId = sheet?.copy.id ?? id;
  if (matchId === state.matchId) return { ...state, near, postponed: [] };
  // Looking at another match does not make it the one being played.
  const takesOver = sheet?.inProgress && !evenings.sheetOf(state.evening, state.evening.playing)?.inProgress;
  const evening = takesOver ? { ...state.evening, playing: matchId } : state.evening;
  const trouble = state.trouble === "gone" ? null : state.trouble;
  const cleared = { served: null, question: null, postponed: [], renaming: null, wrongLine: false };
  return { ...state, ...cleared, evening, matchId, near, trouble };
}

/** A tap on a link that rearranges this screen: what it puts under the finger is guarded. @param {State} state @param {Tap} tap @param {(state: State) => State} open */
export function shifted(state, { button, at }, open) {
  if (state.lastTap && at < state.lastTap.at + DOUBLE_TAP_MS && isTooQuick(state, button, at)) return state;
  return guarded({ ...open(state), lastTap: { button, at } }, at);
}

/** The server's page has loaded. Back may bring one that is older than the copy. @param {State} state @param {Served} served @param {Seat | null} near @param {number} now @returns {State} */
export function loaded(state, served, near, now) {
  const { copy } = served;
  const isOlder = copy.version < (evenings.exactCopy(state.evening, copy.id)?.version ?? 0);
  const kept = isOlder ? state.evening : evenings.keep(state.evening, copy);
  const isNew = copy.rounds.length === 0 && !copy.stopped;
  const evening = isNew ? { ...kept, playing: copy.id } : kept;
  return { ...opened({ ...state, evening }, copy.id, near), served: { ...served, at: now } };
}

/** Storage has changed: a reply has come, or another tab has written. @param {State} state @param {Evening} evening @param {number} now @returns {State} */
export function reread(state, evening, now) {
  const copy = evenings.copyOf(evening, state.matchId);
  if (!copy || copy.id === state.matchId) return { ...state, evening };
  // The game has been given its match, in which the other phone may have seated the players the other way round.
  const after = { ...state, evening, matchId: copy.id, served: null };
  const [left, right] = shownSheet(state)?.copy.players.map(beginning.nameKey) ?? [];
  const [first, second] = copy.players.map(beginning.nameKey);
  if (first !== right && second !== left) return after;
  return guarded({ ...after, near: state.near === null ? null : state.near === 0 ? 1 : 0 }, now);
}

/** @param {State} state @param {Winner} winner @param {Tap} tap */
export function recorded(state, winner, { token, at, date }) {
  const sheet = shownSheet(state);
  if (!sheet?.inProgress) return state;
  const number = sheet.lines.length + 1;
  const opening = number === 1 && { onBlank: true, apartFrom: beginning.matchesOver(state.evening) };
  /** @type {RoundStep} */
  const step = { kind: "round", match: sheet.copy.id, token, number, winner, at: date, ...opening };
  const question = tapQuestion(sheet, state.served, step, at);
  if (question) return asking(state, question, at);
  const after = { ...state, evening: evenings.add(state.evening, step), wrongLine: false };
  return shownSheet(after)?.inProgress ? after : guarded(after, at, VICTORY_MS);
}

/** A line written on the sheet: 1 for the winner. @param {State} state @param {string[]} cells @param {Tap} tap @returns {State} */
export function typed(state, cells, tap) {
  const line = cells.map((cell) => cell.trim() || "0").join();
  if (line !== "1,0" && line !== "0,1") return { ...state, wrongLine: true };
  return recorded({ ...state, wrongLine: false }, line === "1,0" ? 0 : 1, tap);
}

/** @param {State} state @param {Tap} tap */
export function undone(state, tap) {
  const { token, at } = tap;
  const sheet = shownSheet(state);
  if (!sheet?.lines.length) return state;
  const question = undoQuestion(sheet, state.served, token, at);
  if (question) return asking(state, question, at);
  const after = { ...state, evening: evenings.undo(state.evening, sheet, tap) };
  const said = told(after, { key: "undone", values: { number: sheet.lines.length } }, at);
  return sheet.inProgress ? said : guarded(said, at);
}

/** The rematch becomes the match being played, but the screen stays where it is. @param {State} state @param {Tap} tap @returns {State} */
export function rematched(state, tap) {
  const sheet = shownSheet(state);
  return sheet ? { ...state, evening: beginning.rematch(state.evening, sheet.copy, tap) } : state;
}

/** @param {State} state @param {string} id @param {number} now */
export function joined(state, id, now) {
  const after = opened(state, id, state.near);
  return guarded({ ...after, evening: { ...after.evening, playing: after.matchId } }, now);
}

/** The server has the last word on names; this catches the usual slips at once. @param {Pair} players */
function wrongNames(players) {
  if (players.includes("")) return "noName";
  if (players.some((name) => [...name].length > NAME_LENGTH)) return "longName";
  const [first, second] = players.map(beginning.nameKey);
  return first === second ? "noName" : null;
}

/** @param {State} state @param {Wanted} wanted @param {Tap} tap */
export function started(state, wanted, tap) {
  const { players, target } = wanted;
  const wrong = wrongNames(players);
  if (wrong) return told(state, { key: wrong }, tap.at);
  const { renaming } = state;
  const evening = renaming
    ? beginning.withStart(state.evening, {
        ...renaming,
        players,
        playerIds: [null, null],
        target,
        after: undefined,
      })
    : beginning.begin(state.evening, wanted, tap);
  const id = renaming?.match ?? /** @type {string} */ (evening.playing);
  return joined({ ...state, evening, refusals: [] }, id, tap.at);
}

/** @param {State} state @param {Choice} choice @param {Tap} tap @param {string} [sameAs] @returns {State} */
export function chose(state, choice, { at }, sameAs) {
  const { question } = state;
  if (!question) return state;
  const { step } = question;
  const closed = guarded({ ...state, question: null }, at);
  if (choice === "later") return { ...closed, postponed: [...state.postponed, step.token] };
  if (choice === "rename" && step.kind === "start") return { ...opened(closed, null, null), renaming: step };
  const refusals = state.refusals.filter((refusal) => refusal.step.match !== step.match);
  const after = { ...closed, refusals, evening: answered(state.evening, question, choice, sameAs) };
  if (choice === "undo") return told(after, { key: "undone", values: { number: question.number } }, at);
  return choice === "forget" && !shownSheet(after) ? opened(after, null, null) : after;
}

/** The server has said how a match stands. @param {State} state @param {Served} served @param {number} now @returns {State} */
export function heard(state, served, now) {
  const { copy } = served;
  const kept = { ...state, evening: evenings.keep(state.evening, copy) };
  if (copy.id !== state.matchId) return kept;
  const after = { ...kept, served: { ...served, at: now } };
  const [was, is] = [shownSheet(state), shownSheet(after)];
  if (!was || !is || JSON.stringify(was.lines) === JSON.stringify(is.lines)) return after;
  // The other phone has written: this is the match being played, and a finger may be on its way.
  const changed = guarded({ ...after, evening: { ...after.evening, playing: copy.id } }, now);
  if (!served.undoneElsewhere) return changed;
  const values = { number: copy.rounds.length + 1, theirs: result(copy, served.undoneWinner) };
  return told(changed, { key: "undoneElsewhere", values }, now);
}

/** All that could be sent has been. @param {State} state @param {{sent: number, refusals: Refusal[]}} report @param {number} now @returns {State} */
export function exchanged(state, report, now) {
  const { sent } = report;
  const refusals = report.refusals.filter(({ step }) => evenings.stillWaits(state.evening, step));
  /** @type {State} */
  let after = { ...state, refusals, trouble: state.trouble === "bug" ? "bug" : null };
  if (state.trouble && sent && !refusals.length && !state.evening.steps.length) {
    after = told(after, { key: "sent" }, now);
  }
  const refusal = refusals.find(({ step }) => step.match === state.matchId);
  const asked = state.question;
  if (refusal && !state.postponed.includes(refusal.step.token)) {
    const question = questionAbout(state.evening, refusal);
    if (question.key === "alreadyDone") {
      const evening = evenings.drop(state.evening, refusal.step);
      return { ...after, evening, refusals: refusals.filter((other) => other !== refusal) };
    }
    return JSON.stringify(question) === JSON.stringify(asked) ? after : asking(after, question, now);
  }
  if (!asked || asked.version === shownSheet(state)?.copy.version) return after;
  if (asked.version < 0) return { ...after, question: null }; // its step has gone through after all
  return told({ ...after, question: null }, { key: "changed" }, now); // it was about an older sheet
}

/** @param {State} state @param {Trouble | null} trouble @returns {State} */
export const troubled = (state, trouble) => (state.trouble === "bug" ? state : { ...state, trouble });

/** @param {State} state @param {string} id @returns {State} */
export function shutOut(state, id) {
  const after = { ...state, evening: evenings.forgetCopy(state.evening, id) };
  return id === state.matchId ? troubled(after, "gone") : after;
}
