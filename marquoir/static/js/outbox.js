// Talking to the server: send the waiting steps in order, and keep the copies of matches true.
import { confirm, forgetCopy, inBook, isUnsaved, keep, nextStep, replace, stillWaits } from "./evening.js";
import { ROOT } from "./page.js";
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
export async function askApi(path, options) {
  const reply = await ask(`${ROOT}api/${path}`, options);
  if (reply.status === 304) return { ...reply, body: null };
  // Anything else comes from something in between, such as a hotel's login page.
  if (!reply.headers.get("Content-Type")?.includes("json")) throw new Unreachable("offline");
  return { ...reply, body: JSON.parse(reply.text) };
}

/** @type {string | null} */
let csrfToken = null;

/**
 * Learn the players of the scorebook and the state of the kept matches, and forget those that are gone.
 * @param {string | null} onScreen a match to leave alone, as its own poll says more about what changed
 */
export async function refreshCopies(onScreen = null) {
  const asked = read().matches.flatMap(({ id }) => (isUnsaved(id) || id === onScreen ? [] : id));
  const { status, body } = await askApi(`phone?matches=${asked.join()}`);
  if (status !== 200) throw new Unreachable("storage");
  /** @type {Copy[]} */
  const copies = body.matches.filter((/** @type {Copy} */ copy) => copy.id !== onScreen);
  const gone = asked.filter((id) => !copies.some((copy) => copy.id === id));
  csrfToken = body.csrf;
  update((evening) => inBook(copies.reduce(keep, gone.reduce(forgetCopy, evening)), body.scorebook));
}

/** @param {Step} step @returns {[method: string, path: string, body?: object]} */
function requestFor(step) {
  const { token } = step;
  const match = `matches/${step.match}`;
  switch (step.kind) {
    case "start": {
      const { players, target, at, book } = step;
      return ["POST", "phone/matches", { players, target, token, played_at: at, scorebook: book }];
    }
    case "rematch":
      return ["POST", `matches/${step.after}/rematch`, { played_at: step.at, anyway: Boolean(step.anyway) }];
    case "round":
      return ["PUT", `${match}/rounds/${step.number}`, { winner: step.winner, token }];
    case "correct":
      return ["PATCH", `${match}/rounds/${step.number}`, { winner: step.winner }];
    case "undo":
      return ["DELETE", `${match}/rounds/${step.number}?token=${token}`];
    case "withdraw":
      return ["DELETE", `${match}/taps/${token}`];
  }
}

/** @param {Step} step */
function write(step) {
  const [method, path, body] = requestFor(step);
  const headers = new Headers({ "Content-Type": "application/json", "X-CSRFToken": csrfToken ?? "" });
  if ("version" in step) headers.set("If-Match", `"${step.version}"`);
  return askApi(path, { method, headers, body: JSON.stringify(body) });
}

/** @param {any} match as the API writes it @param {Headers} headers @returns {Copy} */
function copyFrom({ id, players, target, rounds, stopped = false }, headers) {
  const version = Number(headers.get("ETag")?.match(/\d+/));
  return { id, players, target, stopped, version, rounds: rounds.map((/** @type {Line} */ r) => r.winner) };
}

/** @param {Step} step @returns {Promise<Refusal | null>} */
async function send(step) {
  let reply = await write(step);
  if (reply.body.error?.code === "csrf") {
    await refreshCopies(); // the session has ended: this brings a new token
    reply = await write(step);
  }
  const { body, headers, gone } = reply;
  if (!body.error) {
    update((evening) => confirm(evening, step, copyFrom(body, headers)));
    return null;
  }
  if (body.match) update((evening) => keep(evening, copyFrom(body.match, headers)));
  if (gone && step.kind !== "start") {
    update((evening) => forgetCopy(evening, step.kind === "rematch" ? step.after : step.match));
  }
  return { step, code: body.error.code, message: body.error.message, gone };
}

/** Send all that can go. A refused step stays, and holds back only the steps that depend on it. */
export async function sendSteps() {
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
    if (refusal) refusals.push(refusal);
    else sent += 1;
  }
}
