// Keeps the offline referee up to date with the table's rules. Over plain HTTP, where there is no
// service worker to show it, it opens over the match when the server does not answer.
import { CheckView, isCheck } from "./check-view.js";

const POLL_MS = 3000;
const PATIENCE_MS = 1500;
const CHECKS = `${document.body.dataset.root}${document.documentElement.lang}/check`;

const dialog = document.body.appendChild(document.createElement("dialog"));
dialog.className = "referee";
/** @type {{url: string, view: CheckView} | null} */
let kept = null;
/** @type {HTMLLinkElement[]} */
const sheets = [];
let serverAnswers = true;

/** The match on the screen changes with a rematch. */
function matchId() {
  const call = document.querySelector(`main a[href^="${CHECKS}/call?"]`);
  return call instanceof HTMLAnchorElement ? (new URLSearchParams(call.search).get("match") ?? "") : "";
}

/** The address of the referee for today's rules, or null if the server does not answer. */
async function latestUrl() {
  const asked = `${CHECKS}/offline/latest?${new URLSearchParams({ match: matchId() })}`;
  const latest = await fetch(asked, { signal: AbortSignal.timeout(PATIENCE_MS) })
    .then((reply) => reply.json())
    .catch(() => null);
  serverAnswers = Boolean(latest?.url);
  return /** @type {string | null} */ (latest?.url ?? null);
}

/** @param {string} url */
async function keep(url) {
  const text = await fetch(url, { headers: { "X-Refresh": "1" } })
    .then((reply) => reply.text())
    .catch(() => "");
  const page = new DOMParser().parseFromString(text, "text/html");
  const root = page.getElementById("referee");
  if (!root) return; // the next poll tries again
  kept = { url, view: new CheckView(root) };
  // Its style sheets are fetched now, and apply only while it is open.
  for (const sheet of page.querySelectorAll("link[rel=stylesheet]")) {
    if (!(sheet instanceof HTMLLinkElement)) continue;
    if (document.querySelector(`link[href="${sheet.getAttribute("href")}"]`)) continue;
    sheet.media = "not all";
    sheets.push(document.head.appendChild(sheet));
  }
}

async function poll() {
  const url = document.hidden || dialog.open ? null : await latestUrl();
  if (url && url !== kept?.url) await keep(url);
  setTimeout(poll, POLL_MS);
}

/** @param {CheckView} view @param {HTMLAnchorElement} link */
function show(view, link) {
  view.show(link);
  // Leaving for a page that needs the server would take the score off the table.
  for (const other of view.root.querySelectorAll("a")) {
    if (!isCheck(other) && !other.matches("[data-score]")) (other.closest(".way") ?? other).remove();
  }
  view.part("leave").hidden = view.root.querySelector("#screen:not([hidden]) [data-score]") !== null;
  if (!dialog.open) {
    dialog.replaceChildren(view.root);
    for (const sheet of sheets) sheet.media = "all";
    dialog.showModal();
  }
  dialog.scrollTo(0, 0);
  view.afterTap();
}

/** @param {CheckView} view @param {HTMLAnchorElement} link */
async function open(view, link) {
  if (serverAnswers && (await latestUrl())) location.assign(link.href);
  else show(view, link);
}

/** @param {MouseEvent} event */
export function onTap(event) {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (!kept || !link) return;
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
  if (!dialog.open && (!isCheck(link) || opensElsewhere || navigator.serviceWorker?.controller)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (!dialog.open) open(kept.view, link);
  else if (isCheck(link)) show(kept.view, link);
  else dialog.close();
}

dialog.addEventListener("close", () => {
  for (const sheet of sheets) sheet.media = "not all";
});
poll();
