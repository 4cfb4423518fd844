// What earlier releases left waiting on a phone. docs/formats.md describes it. Every function is pure.
import { replace } from "./evening.js";

/**
 * Take in the taps that format 1 kept for a match. Those with a version had already arrived.
 * @param {Evening} evening
 * @param {string} match
 * @param {{token: string, number: number, winner: Winner, withdraw?: true, version?: number}[]} taps
 */
export function adoptFormat1(evening, match, taps) {
  let adopted = evening;
  for (const { token, number, winner, withdraw, version } of taps) {
    /** @type {Step} */
    const step = withdraw
      ? { kind: "withdraw", match, token }
      : { kind: "round", match, token, number, winner, tried: true };
    if (!version) adopted = replace(adopted, step, step);
  }
  return adopted;
}

/**
 * Format 2 first had two kinds of beginning, which alone were timed, and which named no other game.
 * @param {Omit<Evening, "steps" | "matches"> & {steps: any[], matches: (Copy & {was?: string})[]}} stored
 * @returns {Evening}
 */
export function completeFormat2(stored) {
  const ids = stored.matches.map(({ id }) => id);
  const begunAt = new Map(stored.steps.filter((step) => step.players).map(({ match, at }) => [match, at]));
  const steps = stored.steps.map((step) => {
    if (step.kind === "round") return { ...step, at: step.at ?? begunAt.get(step.match) };
    if (!step.players || step.apartFrom) return step;
    const apartFrom = ids.filter((id) => id !== step.match);
    return { book: null, ...step, kind: "start", playerIds: [null, null], seen: [], apartFrom };
  });
  const matches = stored.matches.map(({ was, ...copy }) => (was ? { ...copy, formerIds: [was] } : copy));
  return { ...stored, steps, matches };
}
