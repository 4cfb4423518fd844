// Home: when the server is out of reach, the match screen takes over this page and starts the match itself.
import { inBook } from "./evening.js";
import { ask, Unreachable } from "./outbox.js";
import { find, findAll, HOME, ROOT, setText } from "./page.js";
import { update } from "./phone.js";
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
  const id = document.querySelector("#start [name=book]")?.getAttribute("value") || null;
  const players = findAll("#start [name=pick]").map((chip) => chip.getAttribute("value") ?? "");
  const title = document.querySelector(".which-book")?.textContent?.trim() ?? "";
  update((evening) => inBook(evening, { id, players, title }));
}

/** @param {HTMLFormElement} form @param {Event} event */
async function startMatch(form, event) {
  const reply = await ask(`${ROOT}healthz`, {}, PROBE_MS).catch(ifUnreachable);
  if (reply) return form.submit();
  const screen = (await fetchedEarly) ?? (await fetchScreen().catch(ifUnreachable));
  if (!screen) return setText(find("#notice"), find("#notice").dataset.unreachable ?? "");
  const wanted = readStart(form);
  noteScorebook(); // another tab may have switched since this page was opened
  screen.styles.media = "all";
  document.body.className = screen.page.body.className;
  find("main").replaceWith(find("main", screen.page));
  screen.script.takeOver(wanted, event);
}

let starting = false;

addEventListener(
  "submit",
  (event) => {
    const form = event.target;
    if (!(form instanceof HTMLFormElement) || !form.player1 || document.getElementById("match")) return;
    event.preventDefault();
    if (starting) return;
    starting = true;
    startMatch(form, event).finally(() => {
      starting = false;
    });
  },
  { capture: true },
);

noteScorebook();
