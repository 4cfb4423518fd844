// Talking to the server: send the waiting steps in order, and keep the copies of matches true.
import { beginAgain, confirmStart, giveUp, roundsWaitingFor } from "./beginning.js";
import {
  confirm,
  copyOf,
  forgetCopy,
  inBook,
  isUnsaved,
  keep,
  nextStep,
  replace,
  stillWaits,
} from "./evening.js";
import { LANGUAGE, newToken, ROOT } from "./page.js";
import { read, update } from "./phone.js";

const PATIENCE_MS = 8000;

/** The one failure that is expected. Any other error is a fault in these scripts. */
export class Unreachable extends Error {
  /** @param {"offline" | "storage"} trouble */
  constructor(trouble) {
    super(trouble);
    this.trouble = trouble;
  }
}

/** @param {string} url @param {RequestInit} options */
export async function ask(url, options = {}, patience = PATIENCE_MS) {
  const timer = new AbortController();
  const request = new Request(url, { cache: "no-store", signal: timer.signal, ...options });
  const timeout = setTimeout(() => timer.abort(), patience);
  const lost = () => Promise.reject(new Unreachable("offline"));
  const response = await fetch(request).catch(lost);
  const text = await response.text().catch(lost);
  clearTimeout(timeout);
  const { status, headers } = response;
  if ([429, 500, 503].includes(status)) throw new Unreachable("storage");
  if (status >= 500) throw new Unreachable("offline");
  return { status, headers, text, gone: [401, 403, 404, 410].includes(status) };
}

/** @param {string} path @param {RequestInit} [options] */
export async function askApi(path, options = {}) {
  const headers = new Headers(options.headers);
  headers.set("X-Screen", LANGUAGE);
  headers.set("X-Clock", String(Date.now() / 1000)); // with it, the server can tell how long a step has waited
  const reply = await ask(`${ROOT}api/${path}`, { ...options, headers });
  if (reply.status === 304) return { ...reply, body: null };
  // Anything else comes from something in between, such as a hotel's login page.
  if (!reply.headers.get("Content-Type")?.includes("json")) throw new Unreachable("offline");
  return { ...reply, body: JSON.parse(reply.text) };
}

/** @param {ApiMatch} match @param {number} version @returns {Copy} */
function sheetFrom({ id, players, target, rounds, stopped = false }, version) {
  return { id, players, target, stopped, version, rounds: rounds.map(({ winner }) => winner), day: null };
}

/** @param {ApiMatch} match @returns {Copy} */
function copyFrom(match) {
  const { version, playerIds, book, tally, day, playedAt, rematch, rematchIsOver, othersWait } = match.screen;
  const facts = { playerIds, book, tally, day, playedAt, rematch, rematchIsOver, othersWait };
  return { ...sheetFrom(match, version), ...facts };
}

/** @param {ApiMatch} match @returns {Served} */
export function servedFrom(match) {
  const { release, rules, recordedElsewhere, undoneElsewhere, undoneWinner } = match.screen;
  return { copy: copyFrom(match), release, rules, recordedElsewhere, undoneElsewhere, undoneWinner };
}

/** @type {string | null} */
export let csrfToken = null;

/**
 * Learn the players of the scorebook and the state of the kept matches, and forget those that are gone.
 * @param {string | null} onScreen a match to leave alone, as its own poll says more about what changed
 */
export async function refreshCopies(onScreen = null) {
  const asked = read().matches.flatMap(({ id }) => (isUnsaved(id) || id === onScreen ? [] : id));
  const { status, body } = await askApi(`phone/matches?ids=${asked.join()}`);
  if (status !== 200) throw new Unreachable("storage");
  /** @type {Copy[]} */
  const copies = body.matches.map(copyFrom).filter((/** @type {Copy} */ copy) => copy.id !== onScreen);
  const gone = asked.filter((id) => !copies.some((copy) => copy.id === id));
  csrfToken = body.csrf;
  update((evening) => inBook(copies.reduce(keep, gone.reduce(forgetCopy, evening)), body.scorebook));
}

/** A game's beginning goes with its waiting rounds, by which the server knows it. @param {Evening} evening @param {StartStep} step */
function startBody(evening, { match, token, at, players, playerIds, target, book, seen, apartFrom, sameAs }) {
  const blanksTaken = evening.steps.flatMap((step) =>
    step.kind === "round" && step.onBlank ? step.match : [],
  );
  const saved = (/** @type {string[]} */ ids) => [...new Set(ids)].filter((id) => !isUnsaved(id));
  return {
    token,
    players,
    player_ids: playerIds,
    target,
    scorebook: book,
    played_at: at,
    rounds: roundsWaitingFor(evening, match).map(({ winner, at }) => ({ winner, played_at: at })),
    seen: saved(seen),
    apart_from: saved(apartFrom),
    blanks_taken: saved(blanksTaken),
    same_as: sameAs,
    anyway: true,
  };
}

/** @param {Evening} evening @param {Step} step @returns {[method: string, path: string, body?: object]} */
function requestFor(evening, step) {
  const { token, at } = step;
  const match = `matches/${step.match}`;
  const when = at ? `played_at=${at}` : "";
  switch (step.kind) {
    case "start":
      return [
        "POST",
        step.after ? `matches/${step.after}/rematch` : "phone/matches",
        startBody(evening, step),
      ];
    case "round": {
      const blank = step.onBlank ? { blank_target: copyOf(evening, step.match)?.target } : {};
      return [
        "PUT",
        `${match}/rounds/${step.number}`,
        { winner: step.winner, token, played_at: at, ...blank },
      ];
    }
    case "correct":
      return ["PATCH", `${match}/rounds/${step.number}`, { winner: step.winner }];
    case "undo":
      return ["DELETE", `${match}/rounds/${step.number}?token=${token}&${when}`];
    case "withdraw":
      return ["DELETE", `${match}/taps/${token}?${when}`];
  }
}

/** @param {Evening} evening @param {Step} step */
function write(evening, step) {
  const [method, path, body] = requestFor(evening, step);
  const headers = new Headers({ "Content-Type": "application/json", "X-CSRFToken": csrfToken ?? "" });
  if ("version" in step) headers.set("If-Match", `"${step.version}"`);
  return askApi(path, { method, headers, body: JSON.stringify(body) });
}

/** @param {Evening} evening as it is now @param {Evening} sent as it was when `step` left @param {StartStep} step @param {ApiMatch} match */
function begun(evening, sent, step, match) {
  const copy = copyFrom(match);
  const hasRounds = (/** @type {Evening} */ each) => roundsWaitingFor(each, step.match).length > 0;
  // The server chose a scored match without knowing of the rounds tapped meanwhile: it is asked again.
  if (copy.rounds.length && hasRounds(evening) && !hasRounds(sent)) return evening;
  return stillWaits(evening, step) ? confirmStart(evening, step, copy, Boolean(match.swapped)) : evening;
}

/** @param {Step} step @returns {Promise<Refusal | null>} */
async function send(step) {
  const sent = read();
  let reply = await write(sent, step);
  if (reply.body.error?.code === "csrf") {
    await refreshCopies(); // the session has ended: this brings a new token
    reply = await write(sent, step);
  }
  const { body, headers, gone } = reply;
  const version = Number(headers.get("ETag")?.match(/\d+/));
  if (!body.error) {
    if (step.kind === "start") update((evening) => begun(evening, sent, step, body));
    else update((evening) => confirm(evening, step, sheetFrom(body, version)));
    return null;
  }
  if (!stillWaits(read(), step)) return null;
  const { code, message } = body.error;
  if (code === "other_game" && step.kind === "round") {
    update((evening) => beginAgain(evening, step, newToken()));
    return null;
  }
  // Any other conflict is about this very game, so the server's sheet is the one to show.
  /** @param {Step} each */
  const onSavedSheet = (each) =>
    each.kind === "round" && each.match === step.match ? { ...each, onBlank: false } : each;
  const refused = body.match ? onSavedSheet(step) : step;
  if (body.match)
    update((evening) =>
      keep({ ...evening, steps: evening.steps.map(onSavedSheet) }, sheetFrom(body.match, version)),
    );
  const missing = step.kind === "start" ? step.after : step.match;
  if (gone && missing) update((evening) => forgetCopy(evening, missing));
  return { step: refused, code, message, gone, candidates: body.matches?.map(copyFrom) };
}

/**
 * Send all that can go. A refused step stays, and holds back only the steps that depend on it.
 * @param {() => string | null} onScreen the match that the players are looking at
 */
export async function sendSteps(onScreen = () => null) {
  /** @type {Refusal[]} */
  let refusals = [];
  let sent = 0;
  if (!csrfToken && read().steps.length) await refreshCopies();
  while (true) {
    refusals = refusals.filter(({ step }) => stillWaits(read(), step));
    const refused = refusals.map(({ step }) => step);
    const next = nextStep(read(), refused);
    if (!next) return { sent, refusals };
    const step = next.kind === "round" ? { ...next, tried: true } : next;
    update((evening) => replace(evening, next, step));
    const refusal = await send(step);
    const isUnscoredStart = step.kind === "start" && !roundsWaitingFor(read(), step.match).length;
    if (refusal && isUnscoredStart && step.match !== onScreen())
      update((evening) => giveUp(evening, step.match));
    else if (refusal) refusals.push(refusal);
    else if (step.kind !== "start") sent += 1;
  }
}
