// Keep the match page in step with the server: taps show at once, and leave when they can.
import { askAboutEcho, askAboutRefusal } from "./match-questions.js";
import { isAsking, notify, paint, question, readState, replaceMatch, say } from "./match-view.js";
import { Outbox, ask, isShutOut } from "./outbox.js";

const POLL_MS = 1200;
const SHUT_OUT_POLL_MS = 8000; // a deleted match may be brought back
const DOUBLE_TAP_MS = 600;

let state, box, echoUntil, lockTimer, pollTimer, syncing, again, remark;
let trouble; // "offline", "storage" or "gone", for as long as the server cannot take rounds
let refused = false; // the first waiting tap needs an answer from the players
let undoing = 0; // the round last sent to be undone: its reply may be lost, and nobody must undo twice

function adopt(mayBeOld) {
  const version = state?.version;
  state = readState();
  if (box) box.address.csrf = state.csrf;
  box ??= new Outbox(state);
  box.forgetShown(state.version);
  const old = mayBeOld && Date.now() / 1000 - state.now > 600; // a copy kept for offline use
  echoUntil = old ? 0 : performance.now() + state.echo * 1000;
  if (version === state.version) return;
  lock(); // what is under the finger has just changed
  if (state.rounds < undoing) tell(say("undone", { number: undoing }));
  undoing = 0;
}

function withWaitingTaps() {
  const taps = state.open ? box.taps.filter((tap) => tap.number > state.rounds) : [];
  const score = state.score.map((rounds, seat) => rounds + taps.filter((tap) => tap.winner === seat).length);
  const next = (taps.at(-1)?.number ?? state.rounds) + 1;
  return { taps, score, next, winner: score.findIndex((rounds) => rounds >= state.target) };
}

const isHeld = () => Boolean(lockTimer) || trouble === "gone" || isAsking();

function show() {
  paint(state, withWaitingTaps(), isHeld());
  notify(remark ?? (trouble ? say(trouble) : ""));
  document.body.classList.toggle("cut-off", Boolean(trouble));
}

function lock() {
  clearTimeout(lockTimer);
  lockTimer = setTimeout(() => {
    lockTimer = null;
    show();
  }, DOUBLE_TAP_MS);
}

function tell(text) {
  remark = text;
  show();
  setTimeout(() => {
    if (remark === text) remark = null;
    show();
  }, 6000);
}

async function refresh(options) {
  const response = await ask(state.page, { headers: { "X-Refresh": "1" }, ...options });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const fresh = page.getElementById("match");
  if (!fresh) throw response;
  if (page.body.dataset.release !== document.body.dataset.release) return location.replace(state.page);
  replaceMatch(fresh);
  adopt();
}

async function hasChanged() {
  const response = await ask(state.api, { headers: { "If-None-Match": `"${state.version}"` } });
  if (isShutOut(response)) throw response;
  return response.status !== 304;
}

async function exchange() {
  const refusal = refused ? null : await box.send();
  if (refusal && isShutOut(refusal)) throw refusal;
  const sent = box.taps.filter((tap) => tap.version);
  if (refusal || sent.length || (await hasChanged())) {
    await refresh();
    for (const tap of sent) box.drop(tap); // even if a restored backup took the version back
    if (isAsking()) question(""); // it was about an older sheet
    refused = false;
  }
  if (!refusal || refusal.code === "csrf") return; // the fresh page brought a new token
  if (refusal.tap.withdraw) {
    box.drop(refusal.tap);
    return tell(refusal.message);
  }
  refused = true;
  askAboutRefusal(state, box, refusal, answered);
}

function answered() {
  refused = false;
  sync();
}

async function sync() {
  show();
  if (syncing) return void (again = true);
  clearTimeout(pollTimer);
  syncing = true;
  again = false;
  try {
    await exchange();
    trouble = null;
  } catch (failure) {
    trouble = isShutOut(failure) ? "gone" : failure.status === 503 ? "storage" : "offline";
  }
  syncing = false;
  show();
  const pause = trouble === "gone" ? SHUT_OUT_POLL_MS : POLL_MS;
  if (again || !document.hidden) pollTimer = setTimeout(sync, again ? 0 : pause);
}

function record(winner) {
  const { taps, next, winner: decided } = withWaitingTaps();
  const add = () => {
    box.add(next, winner);
    lock();
  };
  const { rounds, version } = state;
  const correct = () =>
    box.correct(rounds, winner, version).then(
      ({ message }) => message && tell(message),
      () => tell(say("needsNetwork")),
    );
  if (decided !== -1) return;
  if (!taps.length && performance.now() < echoUntil) askAboutEcho(state, winner, { record: add, correct }, sync);
  else add();
}

async function undo() {
  lock();
  const waiting = withWaitingTaps().taps.at(-1);
  if (waiting) return box.undo(waiting);
  const { rounds: number, version } = state;
  undoing = number;
  const { message } = await box.write("DELETE", `/rounds/${number}`, undefined, version);
  tell(message ?? say("undone", { number }));
}

async function typed(form) {
  const cells = [form.elements.score0, form.elements.score1];
  const line = cells.map((cell) => cell.value.trim() || "0").join();
  if (line !== "1,0" && line !== "0,1") {
    // The server words what is wrong with it, when it is in reach.
    const body = new URLSearchParams(new FormData(form));
    return refresh({ method: "POST", body }).catch(() => tell(say("line")));
  }
  for (const cell of cells) cell.value = "";
  record(line === "1,0" ? 0 : 1);
}

const ACTS = {
  tap: async (_, { value }) => record(value === "blocked" ? null : Number(value)),
  "undo-form": undo,
  typed,
};

// With no service worker, leaving would take the score off the table. With one, the match is kept in one view only.
const isOutOfReach = (link) =>
  trouble === "offline" && (!navigator.serviceWorker?.controller || link.pathname.endsWith(state.id));

addEventListener("submit", async (event) => {
  const act = ACTS[event.target.id];
  const held = isHeld();
  if (act || held || trouble === "offline") event.preventDefault();
  if (held || !event.defaultPrevented) return;
  if (!act) return tell(say("needsNetwork"));
  await act(event.target, event.submitter).catch(() => tell(say("needsNetwork")));
  sync();
});

addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || !isOutOfReach(link)) return;
  event.preventDefault();
  tell(say("needsNetwork"));
});

function wake() {
  if (document.hidden) return clearTimeout(pollTimer);
  if (state.open) navigator.wakeLock?.request("screen").catch(() => {}); // refused on a low battery
  sync();
}

adopt(true);
document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("storage", show);
wake();
