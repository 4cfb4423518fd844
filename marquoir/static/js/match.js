// The match screen: turn taps and replies into changes of its one state, and draw that.
import { copyOf, currentSheets, forgetCopy, isUnsaved, rematchOf } from "./evening.js";
import * as screen from "./match-state.js";
import { draw, fillStart, showFault, useServedPage } from "./match-view.js";
import { ask, askApi, refreshCopies, sendSteps, Unreachable } from "./outbox.js";
import { addressOf, find, findAll, HOME, tapOf } from "./page.js";
import * as phone from "./phone.js";
import { readStart } from "./start-form.js";

const POLL_MS = 1200;
const SHUT_OUT_POLL_MS = 8000; // a deleted match may be brought back
const REMATCH_PATIENCE_MS = 1500;

let state = screen.INITIAL;
/** The server has yet to learn which match is open here, and in which view. */
let hasMoved = false;
const timers = { redraw: 0, poll: 0 };

/** The only place where the state changes. @param {(state: State, now: number) => State} transition */
function change(transition = (same) => same) {
  const now = performance.now();
  phone.update((evening) => {
    state = transition(screen.reread(state, evening), now);
    return state.evening;
  });
  phone.keepView(state.near);
  draw(state, now, phone.isDurable());
  clearTimeout(timers.redraw);
  const next = screen.nextChange(state, now);
  if (next < Infinity) timers.redraw = setTimeout(() => change(), next - now + 1);
}

// Addresses

/** @param {URL | Location | HTMLAnchorElement} address @returns {[string | null, Seat | null]} */
function locate({ pathname, search }) {
  const query = new URLSearchParams(search);
  const resumes = pathname.endsWith("/resume");
  const face = resumes ? phone.keptView() : query.get("face");
  const near = face === "0" ? 0 : face === "1" ? 1 : null;
  if (resumes) return [currentSheets(phone.read())[0]?.copy.id ?? null, near];
  return [pathname.match(/\/matches\/(\w+)$/)?.[1] ?? query.get("match"), near];
}

/** A match that the server does not show is at the address of the phone's own screen. */
function address() {
  const { matchId, near, served } = state;
  if (matchId && !served && !screen.shownSheet(state)) return `${HOME}evening?match=${matchId}`;
  return addressOf(matchId, near);
}

/** A change that leads to another screen, from which Back returns. @param {(state: State, now: number) => State} transition */
function go(transition) {
  const from = address();
  change(transition);
  if (address() === from) return;
  hasMoved = true;
  history.pushState(null, "", address());
  scrollTo(0, 0);
}

function openLocation() {
  change((before) => screen.opened(before, ...locate(location)));
  history.replaceState(null, "", address());
}

// Keeping in step with the server

/** @param {ParentNode} page @returns {Served | null} */
const servedIn = (page) => JSON.parse(page.querySelector("#match")?.getAttribute("data-state") ?? "null");

/** The page brings the match, and the parts that only the server can draw. @param {string} id */
async function fetchPage(id) {
  const headers = { "X-Refresh": hasMoved ? "open" : "1" };
  const { text, gone } = await ask(addressOf(id, state.near), { headers });
  hasMoved = false;
  if (gone) return;
  const page = new DOMParser().parseFromString(text, "text/html");
  const served = servedIn(page);
  if (!served) throw new Unreachable("offline"); // something in between answered
  if (id !== state.matchId) return;
  const isNewRelease = page.body.dataset.release !== document.body.dataset.release;
  if (isNewRelease && phone.isDurable()) return location.replace(addressOf(id, state.near));
  useServedPage(page);
  change((before, now) => screen.heard(before, served, now));
}

/** Resolves to false if this phone can no longer open the match. @param {string} id */
async function poll(id) {
  const shown = state.served?.copy.version;
  const isShown = !hasMoved && shown !== undefined && shown === copyOf(state.evening, id)?.version;
  const reply = await askApi(`matches/${id}`, { headers: isShown ? { "If-None-Match": `"${shown}"` } : {} });
  if (reply.status === 200) await fetchPage(id);
  return !reply.gone;
}

let copiesAreFresh = false;

async function exchange() {
  const report = await sendSteps();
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

/** @type {Promise<void>} */
let lastSync = Promise.resolve();
let isSyncQueued = false;
let cameBack = false;

async function syncNow() {
  isSyncQueued = false;
  cameBack = false;
  clearTimeout(timers.poll);
  try {
    await exchange();
  } catch (error) {
    if (!(error instanceof Unreachable)) throw error;
    if (!cameBack) change((before) => screen.troubled(before, error.trouble));
  } finally {
    const isIdle = state.trouble === "gone" || (state.matchId === null && !state.trouble);
    if (!document.hidden) timers.poll = setTimeout(sync, isIdle ? SHUT_OUT_POLL_MS : POLL_MS);
    // The server may have given the match its id.
    if (location.pathname + location.search !== address()) history.replaceState(null, "", address());
  }
}

/** One exchange at a time. Resolves when one that began after this call has ended. */
function sync() {
  if (!isSyncQueued) lastSync = lastSync.then(syncNow).catch(reportError);
  isSyncQueued = true;
  return lastSync;
}

// Taps

/** On a good network the rematch opens under its real address; on a bad one it does not wait. @param {Tap} tap */
async function playRematch(tap) {
  const played = state.matchId;
  let wasAccepted = false;
  change((before) =>
    screen.tapped(before, tap, (accepted) => {
      wasAccepted = true;
      return screen.rematched(accepted, tap);
    }),
  );
  if (!wasAccepted || !played) return;
  if (!state.trouble)
    await Promise.race([sync(), new Promise((done) => setTimeout(done, REMATCH_PATIENCE_MS))]);
  const id = state.matchId && rematchOf(state.evening, state.matchId);
  if (id && state.matchId === copyOf(state.evening, played)?.id)
    go((before, now) => screen.joined(before, id, now));
}

/** @param {Tap} tap */
function writeLine(tap) {
  const cells = /** @type {HTMLInputElement[]} */ (findAll("#entry input"));
  const texts = cells.map((cell) => cell.value);
  change((before) => screen.tapped(before, tap, (accepted) => screen.typed(accepted, texts, tap)));
  if (state.lastTap?.at === tap.at && !state.wrongLine) for (const cell of cells) cell.value = "";
}

/** What a button does here, or null if it needs the server. @param {HTMLButtonElement} button @param {Tap} tap */
function actionOf({ id, name, value, form }, tap) {
  /** @param {(state: State) => State} act */
  const tapping = (act) => () => go((before) => screen.tapped(before, tap, act));
  const winner = value === "blocked" ? null : /** @type {Seat} */ (Number(value));
  if (name === "winner") return tapping((before) => screen.recorded(before, winner, tap));
  if (name === "answer") return tapping((before) => screen.chose(before, /** @type {Choice} */ (value), tap));
  if (id === "undo") return tapping((before) => screen.undone(before, tap));
  if (id === "write") return () => writeLine(tap);
  if (id === "rematch") return () => playRematch(tap);
  if (form?.player1 && name !== "pick")
    return tapping((before) => screen.started(before, readStart(form), tap));
  return null;
}

/** @param {Event} event */
function refuse(event) {
  event.preventDefault();
  change((before, now) => screen.told(before, { key: "needsNetwork" }, now));
}

/** @param {HTMLButtonElement} button @param {Event} event */
async function onButton(button, event) {
  const action = actionOf(button, tapOf(event, button.id));
  if (!action) return state.trouble === "offline" && button.name !== "pick" && refuse(event);
  event.preventDefault();
  await action();
  sync();
}

/** @param {HTMLAnchorElement} link @param {Event} event */
function onLink(link, event) {
  const isOffline = state.trouble === "offline";
  const [id, near] = locate(link);
  const leadsHome = link.pathname === HOME || link.pathname === `${HOME}resume`;
  const isMatch = [`${HOME}matches/${id}`, `${HOME}evening`].includes(link.pathname);
  if (leadsHome && isOffline) {
    const [current] = currentSheets(state.evening);
    const resumes = link.closest(".bar") && current?.inProgress && current.copy.id !== state.matchId;
    event.preventDefault();
    go((before) => screen.opened(before, resumes ? current.copy.id : null, null));
  } else if (isMatch && id && (copyOf(state.evening, id) || link.id === "unsent")) {
    event.preventDefault();
    const tap = tapOf(event, link.id);
    const open = (/** @type {State} */ before) =>
      link.id === "join" ? screen.joined(before, id, tap.at) : screen.opened(before, id, near);
    go((before) => screen.shifted(before, tap, open));
    sync();
  } else if (isOffline) {
    // With no service worker, leaving would take the score off the table.
    const isKept = link.matches("[data-language]") || /^(rules|check)/.test(link.pathname.slice(HOME.length));
    if (!isKept || !navigator.serviceWorker?.controller) refuse(event);
  }
}

/** @type {WakeLockSentinel | null} */
let wakeLock = null;

/** Safari grants it only inside a tap, so every tap asks. A low battery refuses it. */
async function stayAwake() {
  if (wakeLock?.released === false || !screen.shownSheet(state)) return;
  wakeLock = (await navigator.wakeLock?.request("screen").catch(() => null)) ?? null;
}

/** @param {MouseEvent} event */
function onClick(event) {
  const control = event.target instanceof Element && event.target.closest("button, a[href]");
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
  if (control instanceof HTMLButtonElement) onButton(control, event);
  if (control instanceof HTMLAnchorElement && !opensElsewhere) onLink(control, event);
  stayAwake();
}

function wake() {
  if (document.hidden) return clearTimeout(timers.poll);
  stayAwake();
  sync();
}

/** Back shows the page as it was left. Leaving cut its request off, which says nothing of the network. @param {PageTransitionEvent} event */
function onShown({ persisted }) {
  if (!persisted) return;
  cameBack = true;
  if (state.trouble === "offline") change((before) => screen.troubled(before, null));
  sync();
}

/** The browser reports the error itself; the players learn that it is not their network. */
function onFault() {
  if (state.trouble === "bug") return;
  state = screen.troubled(state, "bug");
  showFault();
}

function run() {
  addEventListener("error", onFault);
  addEventListener("unhandledrejection", onFault);
  addEventListener("click", onClick, { capture: true });
  addEventListener("storage", () => change());
  addEventListener("popstate", () => {
    openLocation();
    sync();
  });
  for (const name of ["online", "offline"]) addEventListener(name, wake);
  document.addEventListener("visibilitychange", wake);
  addEventListener("pageshow", onShown);
  phone.takeInFormat1();
  const served = servedIn(document);
  if (served) {
    useServedPage(/** @type {Element} */ (find("main").cloneNode(true)));
    change((before, now) => screen.loaded(before, served, locate(location)[1], now));
  } else {
    openLocation();
  }
  wake();
}

/** Start a match from Home, whose page this screen has replaced. @param {{players: Pair, target: number}} wanted @param {Event} event */
export function takeOver(wanted, event) {
  state = screen.troubled(state, "offline");
  run();
  fillStart(wanted);
  go((before, now) => screen.started(before, wanted, { ...tapOf(event, "begin"), at: now }));
  stayAwake();
}

if (document.getElementById("match")) run();
