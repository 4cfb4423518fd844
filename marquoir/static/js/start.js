// Home and Winner stays on: with the server out of reach, the match screen takes over the page.
import { copyOf, inBook } from "./evening.js";
import { ask, Unreachable } from "./outbox.js";
import { find, HOME, ROOT, setText } from "./page.js";
import { read, update } from "./phone.js";
import { readStart } from "./start-form.js";

const PROBE_MS = 4000;
const STYLES = new URL("../css/match.css", import.meta.url).href;

/** All that the match screen is made of, ready to be shown. */
async function fetchScreen() {
  const styles = Object.assign(document.createElement("link"), { rel: "stylesheet", media: "not all" });
  styles.href = STYLES;
  document.head.append(styles);
  const { text } = await ask(`${HOME}evening`, { headers: { "X-Refresh": "1" } });
  const page = new DOMParser().parseFromString(text, "text/html");
  await import(String(find("#blanks", page).getAttribute("src")));
  return { styles, page, script: await import("./match.js") };
}

/** @param {unknown} error */
function ifUnreachable(error) {
  if (!(error instanceof Unreachable)) console.error(error); // a failed import has no class of its own
  return null;
}

// With no service worker to keep it, the screen must be fetched while the network is there.
export const fetchedEarly = navigator.serviceWorker ? null : fetchScreen().catch(ifUnreachable);

/** A match begun offline belongs in the scorebook that this page shows. */
function noteScorebook() {
  const form = /** @type {HTMLFormElement} */ (
    document.getElementById("start") ?? find("form:has([name=offered])")
  );
  const id = form.book.value || null;
  const offered = new URLSearchParams(form.offered.value);
  const title = document.querySelector(".which-book")?.textContent?.trim() ?? "";
  update((evening) =>
    inBook(evening, { id, players: [...offered.keys()], playerIds: [...offered.values()], title }),
  );
}

function sayUnreachable() {
  const notice = find("#notice");
  setText(notice, notice.dataset.unreachable ?? "");
  notice.scrollIntoView({ block: "nearest" });
}

/** @typedef {{online: () => void, offline?: (screen: typeof import("./match.js")) => void}} Departure */

/** Of the taps made while the server is being asked, the last one counts. @type {Departure | null} */
let chosen = null;

/** @param {Departure} departure */
async function leave(departure) {
  const isAsking = chosen !== null;
  chosen = departure;
  if (isAsking) return;
  const trouble = await ask(`${ROOT}healthz`, {}, PROBE_MS).then(
    () => null,
    (/** @type {Unreachable} */ error) => error.trouble,
  );
  const screen = trouble && ((await fetchedEarly) ?? (await fetchScreen().catch(ifUnreachable)));
  const { online, offline } = chosen;
  chosen = null;
  if (!trouble || (trouble === "storage" && !offline)) return online(); // it cannot save, but has pages
  if (!screen || !offline) return sayUnreachable();
  noteScorebook(); // another tab may have switched since this page was opened
  screen.styles.media = "all";
  document.body.className = screen.page.body.className;
  find("main").replaceWith(find("main", screen.page));
  offline(screen.script);
}

/** @param {SubmitEvent} event */
function onSubmit(event) {
  const { target: form, submitter } = event;
  if (!(form instanceof HTMLFormElement) || !form.offered || document.getElementById("match")) return;
  if (form.dataset.reachable) return;
  event.preventDefault();
  const wanted = readStart(form, submitter);
  const send = () => {
    form.dataset.reachable = "true";
    form.requestSubmit(submitter);
    delete form.dataset.reachable;
  };
  leave({ online: send, offline: (screen) => screen.takeOverToBegin(wanted, event) });
}

/** Without a service worker, a link that fails leaves nothing but the browser's error page. @param {MouseEvent} event */
function onClick(event) {
  const link = event.target instanceof Element && event.target.closest("a[href]");
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
  if (!(link instanceof HTMLAnchorElement) || opensElsewhere || link.origin !== location.origin) return;
  if (navigator.serviceWorker?.controller || document.getElementById("match")) return;
  const kept = copyOf(read(), link.pathname.match(/\/matches\/(\w+)$/)?.[1] ?? null);
  event.preventDefault();
  leave({
    online: () => location.assign(link.href),
    offline: kept && ((screen) => screen.takeOverToResume(kept.id)),
  });
}

addEventListener("submit", onSubmit, { capture: true });
addEventListener("click", onClick);
noteScorebook();
