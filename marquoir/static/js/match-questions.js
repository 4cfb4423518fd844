// When a step may clash with what the other phone did, the players decide. Each function is pure.
// The questions and their answers are worded in scores/pages/wording.py.
import { giveUp, roundsWaitingFor, separate } from "./beginning.js";
import { copyOf, drop, renumber, replace } from "./evening.js";

/** @param {Copy} copy @param {Winner} winner @returns {Phrase} */
export const result = ({ players }, winner) =>
  winner === null ? { key: "blocked" } : { key: "won", values: { name: players[winner] } };

/**
 * Whether the other phone's last act is recent, and still the last thing on this sheet.
 * @param {Sheet} sheet @param {State["served"]} served @param {"recordedElsewhere" | "undoneElsewhere"} act @param {number} now
 */
function hasJust(sheet, served, act, now) {
  if (!served || sheet.hasSteps || served.copy.version !== sheet.copy.version) return false;
  return served[act] > 0 && now < served.at + served[act] * 1000;
}

/** @param {Copy} copy @param {number} number @param {Winner} winner */
const bothResults = (copy, number, winner) => ({
  number,
  next: copy.rounds.length + 1,
  mine: result(copy, winner),
  theirs: result(copy, copy.rounds[number - 1] ?? null),
});

/** @param {Sheet} sheet @param {State["served"]} served @param {RoundStep} step @param {number} now @returns {Prompt | null} */
export function tapQuestion(sheet, served, step, now) {
  if (!hasJust(sheet, served, "recordedElsewhere", now)) return null;
  const { copy } = sheet;
  const number = copy.rounds.length;
  const key = copy.rounds[number - 1] === step.winner ? "sameWinner" : "otherWinner";
  return { key, step, number, version: copy.version, values: bothResults(copy, number, step.winner) };
}

/** @param {Sheet} sheet @param {State["served"]} served @param {string} token @param {number} now @returns {Prompt | null} */
export function undoQuestion(sheet, served, token, now) {
  if (!served || !hasJust(sheet, served, "undoneElsewhere", now)) return null;
  const { id: match, version, rounds } = sheet.copy;
  const number = rounds.length;
  const values = { number, next: number + 1, theirs: result(sheet.copy, served.undoneWinner) };
  return {
    key: "secondUndo",
    step: { kind: "undo", match, token, number, version },
    number,
    version,
    values,
  };
}

/** @param {Step} step @param {string} code @param {Sheet["copy"]} copy */
function keyFor(step, code, { rounds }) {
  if (step.kind === "round" && code === "gap") return "gap";
  if (step.kind === "round") return code === "disagreement" ? "disagreement" : "notRecorded";
  if (step.kind === "correct" && step.number <= rounds.length) {
    return rounds[step.number - 1] === step.winner ? "alreadyDone" : "lastDisagreement";
  }
  if (step.kind === "undo" && step.number > rounds.length) return "alreadyDone";
  if (step.kind === "undo") return step.number === rounds.length ? "staleUndo" : "lateUndo";
  return "notDone";
}

/** This phone's sheet, if it has rounds, beside those that may be the same game. @param {Evening} evening @param {StartStep} step @param {Copy[]} candidates */
function sameGameQuestion(evening, step, candidates) {
  const { players } = step;
  const waiting = roundsWaitingFor(evening, step.match);
  const rounds = waiting.map(({ winner }) => winner);
  const theirs = candidates.map(({ id, players, rounds, playedAt }) => ({ id, players, rounds, playedAt }));
  return {
    key: rounds.length ? "sameGame" : "unfinished",
    values: { first: players[0], second: players[1] },
    mine: rounds.length
      ? { id: step.match, players, rounds, playedAt: waiting[rounds.length - 1].at }
      : undefined,
    theirs,
  };
}

/** @param {Evening} evening @param {Refusal} refusal @returns {Prompt} */
export function questionAbout(evening, { step, code, message, gone, candidates }) {
  const copy = copyOf(evening, step.match);
  const count = roundsWaitingFor(evening, step.match).length;
  // Version -1 is that of no sheet: such a question lasts only as long as its refusal.
  const plain = { step, number: 0, version: -1, values: { message, count } };
  if (step.kind === "start" && candidates)
    return { ...plain, ...sameGameQuestion(evening, step, candidates) };
  if (step.kind === "start" && gone) return { ...plain, key: step.after ? "noRematch" : "noScorebook" };
  if (step.kind === "start") return { ...plain, key: "notStarted" };
  if (gone || !copy) return { ...plain, key: "gone" };
  const number = step.number ?? 0;
  const values = { message, ...bothResults(copy, number, "winner" in step ? (step.winner ?? null) : null) };
  const key = keyFor(step, code, copy);
  const isWon = [0, 1].some((seat) => copy.rounds.filter((won) => won === seat).length >= copy.target);
  const hasNoNextRound = key === "disagreement" && (isWon || copy.stopped);
  return { ...plain, key: hasNoNextRound ? "lastDisagreement" : key, number, values };
}

/** @param {Evening} evening @param {Prompt} question @param {Choice} choice @param {string} [sameAs] the match that “same” is about @returns {Evening} */
export function answered(evening, { step, number, theirs = [] }, choice, sameAs) {
  const { match, token } = step;
  const version = copyOf(evening, match)?.version ?? 0;
  if (choice === "drop") return drop(evening, step);
  if (choice === "forget") return giveUp(evening, match);
  if (choice === "record") return renumber(replace(evening, step, step), match);
  if (choice === "undo") return replace(evening, step, { kind: "undo", match, token, number, version });
  if (choice === "correct" && (step.kind === "round" || step.kind === "correct")) {
    return replace(evening, step, { kind: "correct", match, token, number, winner: step.winner, version });
  }
  if (step.kind === "start") {
    const apartFrom = [...step.apartFrom, ...theirs.map(({ id }) => id)];
    if (choice === "different") return replace(evening, step, { ...step, apartFrom });
    if (choice === "same") return replace(evening, step, { ...step, sameAs });
    if (choice === "separate") return separate(evening, step);
  }
  throw new RangeError(`“${choice}” does not answer a question about a ${step.kind}`);
}
