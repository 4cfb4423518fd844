// The match screen's one state, and the exchange that keeps it in step with the server. Nothing here draws.
import { copyOf, forgetCopy, isUnsaved } from "./evening.js";
import * as screen from "./match-state.js";
import { askApi, refreshCopies, sendSteps, servedFrom, Unreachable } from "./outbox.js";
import * as phone from "./phone.js";

export let state = screen.INITIAL;

/** @type {((now: number) => void)[]} */
const listeners = [];

/** @param {(now: number) => void} listener */
export function watch(listener) {
  listeners.push(listener);
}

/** The only place where the state changes. @param {(state: State, now: number) => State} transition */
export function change(transition = (same) => same) {
  const now = performance.now();
  phone.update((evening) => {
    state = transition(screen.reread(state, evening, now), now);
    return state.evening;
  });
  for (const listener of listeners) listener(now);
}

/** Touches neither storage nor the page, as either may be what is at fault. */
export function noteFault() {
  state = screen.troubled(state, "bug");
}

/** The match and the view that the server last knew to be open here, and to which its Score tab leads. */
let lastOpened = "";

/** @param {string} id @param {Seat | null} near */
export function noteOpened(id, near) {
  lastOpened = `${id} ${near}`;
}

/** Resolves to false if this phone can no longer open the match. @param {string} id */
async function poll(id) {
  const { served, near, evening } = state;
  const kept = copyOf(evening, id);
  const headers = new Headers();
  if (lastOpened !== `${id} ${near}`) headers.set("X-Opened", String(near));
  // The reply to a step clears the copy's day, even when the step changed nothing.
  else if (served && served.copy.version === kept?.version && served.copy.day === kept.day) {
    headers.set("If-None-Match", `"${served.copy.version}"`);
  }
  const { status, body, gone } = await askApi(`matches/${id}`, { headers });
  if (status === 200) {
    noteOpened(id, near);
    change((before, now) => screen.heard(before, servedFrom(body), now));
  }
  return !gone;
}

let copiesAreFresh = false;

async function sendAndPoll() {
  const report = await sendSteps(() => state.matchId);
  change();
  const id = state.matchId;
  const isOpen = id === null || isUnsaved(id) || (await poll(id));
  if (!isOpen) phone.update((evening) => forgetCopy(evening, id));
  if (!copiesAreFresh || id === null || (!isOpen && state.trouble !== "gone")) await refreshCopies(id);
  copiesAreFresh = true;
  change((before, now) => {
    const after = screen.exchanged(before, report, now);
    return isOpen ? after : screen.shutOut(after, id);
  });
}

/** Send what waits, and hear what has changed. Resolves to what prevented that, if anything did. */
export async function exchange() {
  try {
    await sendAndPoll();
    return null;
  } catch (error) {
    if (!(error instanceof Unreachable)) throw error;
    return error.trouble;
  }
}
