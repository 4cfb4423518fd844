// Keeps the offline referee up to date with the table's rules. Over plain HTTP, where there is no
// service worker to show it, it opens over the match when the server does not answer.
import { CheckView, isCheck } from "./check-view.js";
import { state, watch } from "./match-sync.js";
import { HOME } from "./page.js";

const PATIENCE_MS = 1500;

const dialog = document.body.appendChild(document.createElement("dialog"));
dialog.className = "referee";
/** @type {{version: string, view: CheckView} | null} */
let kept = null;
/** @type {HTMLLinkElement[]} */
const sheets = [];
let isFetching = false;

/** @param {string} match @param {string} version */
async function keep(match, version) {
  const url = `${HOME}check/offline?${new URLSearchParams({ match, version })}`;
  const text = await fetch(url, { headers: { "X-Refresh": "1" } })
    .then((reply) => reply.text())
    .catch(() => "");
  const page = new DOMParser().parseFromString(text, "text/html");
  const root = page.getElementById("referee");
  if (!root) return; // the next poll tries again
  kept = { version, view: new CheckView(root) };
  // Its style sheets are fetched now, and apply only while it is open.
  for (const sheet of page.querySelectorAll("link[rel=stylesheet]")) {
    if (!(sheet instanceof HTMLLinkElement)) continue;
    if (document.querySelector(`link[href="${sheet.getAttribute("href")}"]`)) continue;
    sheet.media = "not all";
    sheets.push(document.head.appendChild(sheet));
  }
}

/** The match's own poll tells when the rules change, so nothing is asked for until they do. */
async function followRules() {
  const { served, trouble } = state;
  if (!served || trouble || isFetching || dialog.open) return;
  const version = `${served.release}-${served.rules}`;
  if (version === kept?.version) return;
  isFetching = true;
  await keep(served.copy.id, version);
  isFetching = false;
}

/** The network may have gone since the last poll. */
async function serverAnswers() {
  if (state.trouble === "offline") return false;
  const options = { method: "HEAD", signal: AbortSignal.timeout(PATIENCE_MS) };
  const reply = await fetch(`${HOME}check`, options).catch(() => null);
  return Boolean(reply?.ok);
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
    // The phone's Back must close it, not leave a match that cannot be loaded again.
    if (history.state !== "referee") history.pushState("referee", "");
  }
  dialog.scrollTo(0, 0);
  view.afterTap();
}

/** @param {CheckView} view @param {HTMLAnchorElement} link */
async function open(view, link) {
  if (await serverAnswers()) location.assign(link.href);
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
addEventListener("popstate", () => dialog.close());
watch(followRules);
followRules();
