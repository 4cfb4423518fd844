// What every page of the pocket edition does.
import { handOverOnTap } from "./files.js";

const WAKE_MS = 10_000; // browsers stop a worker that has been idle for 30 s
const NOTICED_MS = 400;

const root = new URL(document.body.dataset.root ?? "/", location.href).pathname;
const starting = /** @type {HTMLElement} */ (document.getElementById("starting"));

/** @param {string} id @param {boolean} isShown */
const show = (id, isShown) => document.getElementById(id)?.toggleAttribute("hidden", !isShown);

// Python is kept running while a page is in sight, and started as soon as one comes back.
let isWaking = false;
async function wake() {
  if (document.hidden || isWaking) return;
  isWaking = true;
  const slow = setTimeout(() => show("starting", true), NOTICED_MS);
  await fetch(root, { headers: { "X-Wake": "1" } }).catch(() => null); // the next one tries again
  clearTimeout(slow);
  show("starting", false);
  isWaking = false;
}
addEventListener("pageshow", wake);
document.addEventListener("visibilitychange", wake);
setInterval(wake, WAKE_MS);

// Left by the first visit's page.
const READY = `marquoir.ready:${root}`;
const isFirstPage = sessionStorage.getItem(READY) !== null;
sessionStorage.removeItem(READY);
show("ready", isFirstPage);

const isHome = document.getElementById("home-screen") !== null;
if (isFirstPage || isHome) navigator.storage?.persist?.();

// An iPad says that it is a Mac.
const isIPhone =
  /iPhone|iPad/.test(navigator.userAgent) || ("standalone" in navigator && navigator.maxTouchPoints > 0);
const isInstalled = "standalone" in navigator && navigator.standalone === true;
show("home-screen", isIPhone && !isInstalled);
show("from-safari", isInstalled);
show("unsaved", isInstalled || !isIPhone); // in a tab, saving a copy is the first step to the home screen

/** A copy counts once it has left, not when the share sheet was only opened. @param {Headers} headers */
async function noteSaved(headers) {
  const token = headers.get("X-Copy");
  if (token && (await fetch(`${root}api/copies/${token}`, { method: "POST" })).ok) show("unsaved", false);
}

for (const link of document.querySelectorAll("a")) {
  const isFile = link.origin === location.origin && /\.(csv|json|bgsplay)$/.test(link.pathname);
  if (isFile) handOverOnTap(link, starting.dataset.tapAgain ?? "", noteSaved);
}
