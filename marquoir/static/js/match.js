// The match screen: turn taps and replies into changes of its one state, and draw that.
import { copyOf, currentSheets } from "./evening.js";
import * as screen from "./match-state.js";
import { change, exchange, noteFault, noteOpened, state, watch } from "./match-sync.js";
import { draw, fillStart, showFault } from "./match-view.js";
import { servedFrom } from "./outbox.js";
import { addressOf, find, findAll, HOME, tapOf } from "./page.js";
import * as phone from "./phone.js";
import { nameFields, readStart } from "./start-form.js";

const POLL_MS = 1200;
const IDLE_POLL_MS = 8000; // a deleted match may be brought back
const REMATCH_PATIENCE_MS = 1500;

const timers = { redraw: 0, poll: 0 };

/** @param {number} now */
function redraw(now) {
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
  history.pushState(null, "", address());
  scrollTo(0, 0);
}

function openLocation() {
  change((before) => screen.opened(before, ...locate(location)));
  history.replaceState(null, "", address());
}

// Keeping in step with the server

/** Whether the server, which has just answered, has a better page for this address. @param {boolean} wasCutOff */
function isPageOutdated(wasCutOff) {
  if (!phone.isDurable() && state.evening.steps.length) return false; // they are in this page's memory alone
  if (state.matchId !== null)
    return Boolean(state.served && state.served.release !== document.body.dataset.release);
  // The phone's own list stands in for Home. The delay spares a Home that fails from being asked for without end.
  const form = /** @type {HTMLFormElement} */ (find("#start"));
  const isInUse = state.question || nameFields(form).some((field) => field.value || field.matches(":focus"));
  return !isInUse && !state.trouble && (wasCutOff || performance.now() > IDLE_POLL_MS);
}

/** @type {Promise<void>} */
let lastSync = Promise.resolve();
let isSyncQueued = false;
let cameBack = false;

async function syncNow() {
  isSyncQueued = false;
  cameBack = false;
  clearTimeout(timers.poll);
  const wasCutOff = state.trouble === "offline";
  try {
    const trouble = await exchange();
    if (trouble) phone.askToPersist();
    if (trouble && !cameBack) change((before) => screen.troubled(before, trouble));
    if (!trouble && isPageOutdated(wasCutOff)) location.replace(address());
  } finally {
    const isIdle = state.trouble === "gone" || (state.matchId === null && !state.trouble);
    if (!document.hidden) timers.poll = setTimeout(sync, isIdle ? IDLE_POLL_MS : POLL_MS);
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
  const id = state.evening.playing;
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
function actionOf({ id, name, value, form, dataset }, tap) {
  /** @param {(state: State) => State} act */
  const tapping = (act) => () => go((before) => screen.tapped(before, tap, act));
  const winner = value === "blocked" ? null : /** @type {Seat} */ (Number(value));
  if (name === "winner") return tapping((before) => screen.recorded(before, winner, tap));
  if (name === "answer")
    return tapping((before) => screen.chose(before, /** @type {Choice} */ (value), tap, dataset.match));
  if (id === "undo") return tapping((before) => screen.undone(before, tap));
  if (id === "write") return () => writeLine(tap);
  if (id === "rematch") return () => playRematch(tap);
  if (!form?.player1 || name === "pick") return null;
  const seen = screen.listedSheets(state).map(({ copy }) => copy.id);
  return tapping((before) => screen.started(before, { ...readStart(form), seen }, tap));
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

/** Winner stays on, with no server: the phone's own start form, with the winner's name in it. */
function askWhoPlaysNext() {
  const { copy, winner } = /** @type {Sheet} */ (screen.shownSheet(state));
  go((before) => screen.opened(before, null, null));
  fillStart({ players: [copy.players[winner ?? 0], ""], target: copy.target });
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
  } else if (link.id === "stays" && isOffline) {
    event.preventDefault();
    askWhoPlaysNext();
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

/** @type {typeof import("./referee-dialog.js") | null} */
let referee = null;

async function fetchOfflineReferee() {
  referee = await import("./referee-dialog.js").catch(() => null); // the network may be gone already
}

/** @param {MouseEvent} event */
function onClick(event) {
  referee?.onTap(event);
  if (event.defaultPrevented) return;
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
  noteFault();
  showFault();
}

function run() {
  watch(redraw);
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
  const facts = find("#match").dataset.state;
  if (facts) {
    const served = servedFrom(JSON.parse(facts));
    const [, near] = locate(location);
    noteOpened(served.copy.id, near);
    change((before, now) => screen.loaded(before, served, near, now));
  } else {
    openLocation();
  }
  wake();
}

/** This screen has replaced a page whose server is out of reach. */
function takeOver() {
  change((before) => screen.troubled(before, "offline"));
  run();
}

/** @param {Wanted} wanted @param {Event} event */
export function takeOverToBegin(wanted, event) {
  takeOver();
  fillStart(wanted);
  go((before, now) => screen.started(before, wanted, { ...tapOf(event, "begin"), at: now }));
  stayAwake();
}

/** @param {string} id */
export function takeOverToResume(id) {
  takeOver();
  go((before, now) => screen.joined(before, id, now));
  stayAwake();
}

if (document.getElementById("match")) {
  run();
  // The pocket edition has no server to lose, and so needs no offline referee.
  if ("referee" in find("#match").dataset) addEventListener("load", fetchOfflineReferee);
}
