// Beginning a game on the phone. Every button makes the same step, and scores/beginning.py finds its match.
// Every function is pure.
import { copyOf, drop, forgetCopy, isUnsaved, keep, replace, sheetOf, stepsOf, UNSAVED } from "./evening.js";

/** @param {Evening} evening @param {string} id */
export const roundsWaitingFor = (evening, id) => stepsOf(evening, id).filter((step) => step.kind === "round");

/** A game that begins now is none of these. @param {Evening} evening */
export const matchesOver = (evening) =>
  evening.matches.map(({ id }) => id).filter((id) => !sheetOf(evening, id)?.inProgress);

/** @param {Evening} evening @param {string} id */
export function rematchOf(evening, id) {
  const waiting = evening.steps.find((step) => step.kind === "start" && step.after === id && !step.moved);
  return waiting?.match ?? copyOf(evening, id)?.rematch ?? null;
}

/** @param {string} name */
export const nameKey = (name) => name.normalize("NFKC").toLowerCase();

/** The id of the player whom this phone shows under that name. @param {Evening} evening @param {string} name */
function idOf({ book, matches }, name) {
  const lists = [book, ...matches.filter((copy) => copy.book === book?.id).reverse()];
  const ids = lists.map((list) => list?.playerIds?.[list.players.map(nameKey).indexOf(nameKey(name))]);
  return ids.find(Boolean) ?? null;
}

/** Put a start among the steps, or in the place of its former self, with a blank sheet. @param {Evening} evening @param {StartStep} step */
export function withStart(evening, step) {
  const { match: id, players, playerIds, target } = step;
  const blank = { id, players, playerIds, target, rounds: [], stopped: false, version: 0 };
  const matches = [...evening.matches.filter((copy) => copy.id !== id), blank];
  return { ...replace(evening, step, step), matches };
}

/** A start that nobody scored leaves no trace. @param {Evening} evening */
function withoutUnscored(evening) {
  const unscored = evening.steps.filter(
    (step) => step.kind === "start" && stepsOf(evening, step.match).length === 1,
  );
  return unscored.reduce((rest, step) => giveUp(rest, step.match), evening);
}

/** The game is then the one being played. @param {Evening} evening @param {Wanted} wanted @param {Tap} tap @returns {Evening} */
export function begin(evening, wanted, { token, date: at }) {
  const { players, target, after, seen = [] } = wanted;
  const playing = sheetOf(evening, evening.playing);
  const pairOf = (/** @type {Pair} */ names) => JSON.stringify(names.map(nameKey).sort());
  const isBeingScored = playing?.inProgress && roundsWaitingFor(evening, playing.copy.id).length > 0;
  if (isBeingScored && pairOf(playing.copy.players) === pairOf(players) && !seen.includes(playing.copy.id)) {
    return evening;
  }
  const playerIds = /** @type {PlayerIds} */ (
    players.map((name, seat) => wanted.playerIds?.[seat] ?? idOf(evening, name))
  );
  const rest = withoutUnscored(evening);
  const where = { book: evening.book?.id ?? null, after, at, seen, apartFrom: matchesOver(rest) };
  return withStart(rest, {
    kind: "start",
    match: UNSAVED + token,
    token,
    players,
    playerIds,
    target,
    ...where,
  });
}

/** @param {Evening} evening @param {Copy} played @param {Tap} tap */
export function rematch(evening, { id: after, players, playerIds, target }, tap) {
  return begin(evening, { players, playerIds, target, after }, tap);
}

/** @param {Evening} evening @param {string} from @param {string} to @returns {Evening} */
function changeId(evening, from, to) {
  const changed = (/** @type {string} */ id) => (id === from ? to : id);
  const steps = evening.steps.map((step) => ({
    ...step,
    match: changed(step.match),
    ...("apartFrom" in step && { apartFrom: step.apartFrom?.map(changed) }),
    ...(step.kind === "start" && { after: step.after && changed(step.after), seen: step.seen.map(changed) }),
  }));
  const matches = evening.matches
    .filter((copy) => copy.id !== from)
    .map((copy) => (copy.rematch === from ? { ...copy, rematch: to } : copy));
  return { ...evening, steps, matches, playing: evening.playing && changed(evening.playing) };
}

/** A newcomer now has an id, by which later games must name them. @param {Evening} evening @param {Pair} names @param {PlayerIds} ids */
function learnIds(evening, names, ids) {
  const keys = names.map(nameKey);
  /** @template {StartStep | Copy} T @param {T} each @returns {T} */
  const filled = (each) => ({
    ...each,
    playerIds: each.players.map(
      (name, seat) => each.playerIds?.[seat] ?? ids[keys.indexOf(nameKey(name))] ?? null,
    ),
  });
  const steps = evening.steps.map((step) => (step.kind === "start" ? filled(step) : step));
  return {
    ...evening,
    steps,
    matches: evening.matches.map((copy) => (isUnsaved(copy.id) ? filled(copy) : copy)),
  };
}

/**
 * The server has found or made the match of `start`, whose rounds can now follow.
 * @param {Evening} evening @param {StartStep} start @param {Copy} copy
 * @param {boolean} swapped its players sit the other way round
 */
export function confirmStart(evening, start, copy, swapped) {
  const isScored = roundsWaitingFor(evening, start.match).length > 0;
  const steps = drop(evening, start).steps.map((step) => {
    if (step.kind === "start" && isScored && start.apartFrom.includes(step.match)) {
      return { ...step, apartFrom: [...step.apartFrom, start.match] };
    }
    if (step.kind !== "round" || step.match !== start.match) return step;
    const winner = swapped && step.winner !== null ? /** @type {Seat} */ (1 - step.winner) : step.winner;
    return { ...step, winner, onBlank: step.onBlank && copy.rounds.length === 0 };
  });
  const formerIds = [...(copyOf(evening, start.match)?.formerIds ?? []), start.match];
  const [first = null, second = null] = copy.playerIds ?? [];
  const named = learnIds({ ...evening, steps }, start.players, swapped ? [second, first] : [first, second]);
  const saved = changeId(named, start.match, copy.id);
  const played = start.moved ? undefined : copyOf(saved, start.after ?? null);
  const others = saved.matches
    .filter(({ id }) => id !== copy.id)
    .map((each) => (each === played && !each.rematch ? { ...each, rematch: copy.id } : each));
  return keep({ ...saved, matches: others }, { ...copy, formerIds });
}

/**
 * The blank sheet on which `first` was tapped has been used since: its game is begun again, with its rounds.
 * @param {Evening} evening @param {RoundStep} first @param {string} token
 */
export function beginAgain(evening, first, token) {
  const copy = /** @type {Copy} */ (copyOf(evening, first.match));
  const { id: after, players, playerIds = [null, null], target, formerIds = [] } = copy;
  const match = UNSAVED + token;
  const where = {
    book: evening.book?.id ?? null,
    after,
    moved: true,
    seen: [],
    apartFrom: first.apartFrom ?? [],
  };
  /** @type {StartStep} */
  const start = { kind: "start", match, token, players, playerIds, target, ...where };
  const moved = changeId(evening, after, match);
  const steps = evening.steps.flatMap((step, index) => {
    if (step.match !== after) return [moved.steps[index]];
    if (step.kind !== "round") return [step];
    const round = { ...step, match, tried: false };
    return step.token === first.token ? [start, round] : [round];
  });
  const blank = { id: match, players, playerIds, target, rounds: [], stopped: false, version: 0 };
  return { ...moved, steps, matches: [...moved.matches, { ...blank, formerIds: [...formerIds, after] }] };
}

/** Make a rematch, or a match of a scorebook that is gone, one of this phone's scorebook. @param {Evening} evening @param {StartStep} step */
export const separate = (evening, step) =>
  replace(evening, step, { ...step, after: undefined, book: step.after ? (evening.book?.id ?? null) : null });

/** Give up all that waits for a match, but not the rematches played after it. @param {Evening} evening @param {string} id @returns {Evening} */
export function giveUp(evening, id) {
  let rest = { ...evening, steps: evening.steps.filter((step) => step.match !== id) };
  if (!isUnsaved(id)) return rest;
  for (const step of rest.steps) {
    if (step.kind === "start" && step.after === id) rest = separate(rest, step);
  }
  return forgetCopy(rest, id);
}
