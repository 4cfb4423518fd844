// An evening as a phone holds it: copies of matches, and the steps that the server has yet to confirm.
// Every function is pure: it returns a new evening, and touches neither storage nor the network.
const KEPT_MATCHES = 12;
export const UNSAVED = "new-";

/** @type {Evening} */
export const EMPTY = { v: 2, steps: [], matches: [], playing: null, book: null };

/** Begun on this phone, and unknown to the server so far. @param {string} id */
export const isUnsaved = (id) => id.startsWith(UNSAVED);

/** @param {Step} one @param {Step} other */
const isSame = (one, other) => one.token === other.token && one.kind === other.kind;

/** @param {Evening} evening @param {string | null} id */
export const exactCopy = (evening, id) => evening.matches.find((copy) => copy.id === id);

/** An address or a screen may still know a game by an id that it has lost. @param {Evening} evening @param {string | null} id */
export const copyOf = (evening, id) =>
  exactCopy(evening, id) ?? evening.matches.find((copy) => id && copy.formerIds?.includes(id));

/** @param {Evening} evening @param {string} id */
export const stepsOf = (evening, id) => evening.steps.filter((step) => step.match === id);

/** The players may have undone or changed a step while it travelled. @param {Evening} evening @param {Step} step */
export const stillWaits = (evening, step) =>
  evening.steps.some((each) => JSON.stringify(each) === JSON.stringify(step));

/** @param {Copy} copy @param {Step[]} steps */
function linesOf(copy, steps) {
  const lines = copy.rounds.map((winner) => ({ winner, waiting: false }));
  for (const step of steps) {
    if (step.kind === "round" && step.number === lines.length + 1) {
      lines.push({ winner: step.winner, waiting: true });
    } else if (step.kind === "undo" && step.number === lines.length) {
      lines.pop();
    } else if (step.kind === "withdraw" && step.number === lines.length) {
      if (lines[lines.length - 1].winner === step.winner) lines.pop();
    } else if (step.kind === "correct" && step.number <= lines.length) {
      lines[step.number - 1] = { winner: step.winner, waiting: true };
    }
  }
  return lines;
}

/** @param {Evening} evening @param {string | null} id @returns {Sheet | null} */
export function sheetOf(evening, id) {
  const copy = copyOf(evening, id);
  if (!copy) return null;
  const steps = stepsOf(evening, copy.id);
  const lines = linesOf(copy, steps);
  /** @type {[number, number]} */
  const score = [0, 0];
  let winner = null;
  let counted = 0;
  while (winner === null && counted < lines.length) {
    const seat = lines[counted++].winner;
    if (seat !== null && ++score[seat] === copy.target) winner = seat;
  }
  const inProgress = winner === null && !copy.stopped;
  return { copy, lines, score, winner, counted, inProgress, hasSteps: steps.length > 0 };
}

/** A guest's match is in none of this phone's scorebooks. @param {Evening} evening @param {Copy} copy */
export const isInOtherBook = (evening, copy) => Boolean(copy.book) && copy.book !== evening.book?.id;

/** Note the current scorebook. Switching leaves the match being played. @param {Evening} evening @param {Book | null} book @returns {Evening} */
export function inBook(evening, book) {
  const previous = evening.book?.id;
  if (book && book.id === previous) return { ...evening, book: { ...evening.book, ...book } };
  return { ...evening, book, playing: previous && book?.id ? null : evening.playing };
}

/** The matches worth going back to, the one being played first. @param {Evening} evening */
export function currentSheets(evening) {
  const ids = new Set([evening.playing, ...evening.matches.map((copy) => copy.id).reverse()]);
  const isOpenHere = (/** @type {Sheet} */ sheet) => sheet.inProgress && !isInOtherBook(evening, sheet.copy);
  return [...ids]
    .flatMap((id) => sheetOf(evening, id) ?? [])
    .filter((sheet) => isOpenHere(sheet) || sheet.hasSteps || sheet.copy.id === evening.playing);
}

/** Keep what the server says of a match. @param {Evening} evening @param {Copy} copy @returns {Evening} */
export function keep(evening, copy) {
  const known = exactCopy(evening, copy.id);
  if (known) {
    // Until the server has taken a game's first round, its sheet there may be another game's.
    if (stepsOf(evening, copy.id).some((step) => step.kind === "round" && step.onBlank)) return evening;
    const matches = evening.matches.map((each) => (each === known ? { ...known, ...copy } : each));
    return { ...evening, matches };
  }
  const spare = evening.matches.filter(({ id }) => id !== evening.playing && !stepsOf(evening, id).length);
  const dropped = spare.slice(0, -KEPT_MATCHES);
  return { ...evening, matches: [...evening.matches.filter((each) => !dropped.includes(each)), copy] };
}

/** Its steps stay: only the players may give them up. @param {Evening} evening @param {string} id */
export function forgetCopy(evening, id) {
  const matches = evening.matches
    .filter((copy) => copy.id !== id)
    .map((copy) => (copy.rematch === id ? { ...copy, rematch: null } : copy));
  return { ...evening, matches, playing: evening.playing === id ? null : evening.playing };
}

/** @param {Evening} evening @param {Step} step @returns {Evening} */
export const add = (evening, step) => ({ ...evening, steps: [...evening.steps, step], playing: step.match });

/** @param {Evening} evening @param {Step} step @returns {Evening} */
export const drop = (evening, step) => ({
  ...evening,
  steps: evening.steps.filter((each) => !isSame(each, step)),
});

/** Put `by` in the place of `step`, or last if that is not waiting. @param {Evening} evening @param {Step} step @param {Step} by */
export function replace(evening, step, by) {
  if (!evening.steps.some((each) => isSame(each, step))) return add(evening, by);
  return { ...evening, steps: evening.steps.map((each) => (isSame(each, step) ? by : each)) };
}

/** Undo the last round of a sheet. @param {Evening} evening @param {Sheet} sheet @param {Tap} tap */
export function undo(evening, { copy, lines }, { token, date: at }) {
  const { id: match, version } = copy;
  const number = lines.length;
  const waiting = stepsOf(evening, match).find((step) => step.kind === "round" && step.number === number);
  if (waiting?.kind !== "round") return add(evening, { kind: "undo", match, token, number, version, at });
  // A round that was tried may have arrived, even with no reply: the server is told to take it back.
  return waiting.tried
    ? replace(evening, waiting, { ...waiting, kind: "withdraw", at })
    : drop(evening, waiting);
}

/** The server has applied `step`, and the match is now `copy`. @param {Evening} evening @param {Step} step @param {Copy} copy */
export function confirm(evening, step, copy) {
  const rest = drop(evening, step);
  // A later undo is about the sheet that this step leaves, provided that nobody else has written on it.
  const ownWrites = step.kind === "withdraw" ? 2 : 1;
  const steps = rest.steps.map((later) => {
    const follows = later.kind === "undo" && later.match === copy.id;
    return follows && copy.version <= later.version + ownWrites ? { ...later, version: copy.version } : later;
  });
  // `keep` passes over the server's sheet if a new first round waits, so the undone round is taken off here.
  const isUndo = step.kind === "undo" || step.kind === "withdraw";
  const matches = rest.matches.map((each) =>
    isUndo && each.id === copy.id ? { ...each, rounds: each.rounds.slice(0, (step.number ?? 1) - 1) } : each,
  );
  return keep({ ...rest, steps, matches }, copy);
}

/** The first step that does not depend on a refused one. @param {Evening} evening @param {Step[]} refused */
export function nextStep(evening, refused) {
  const held = new Set(refused.map((step) => step.match));
  for (const step of evening.steps) {
    // The players may have gone back to mend the match before a rematch: all of that match goes first.
    if (step.kind === "start" && step.after && stepsOf(evening, step.after).length) held.add(step.match);
    if (!held.has(step.match)) return step;
  }
  return null;
}

/** Number a match's waiting rounds so that they follow those saved. @param {Evening} evening @param {string} id */
export function renumber(evening, id) {
  let number = copyOf(evening, id)?.rounds.length ?? 0;
  const steps = evening.steps.map((step) =>
    step.kind === "round" && step.match === id ? { ...step, number: ++number, onBlank: false } : step,
  );
  return { ...evening, steps };
}

// What earlier releases left waiting on a phone. docs/formats.md describes it.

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
