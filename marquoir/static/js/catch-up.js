// On any page but the match screen: send what waits on this phone, say so, and show the true scores.
import { ask, refreshCopies, sendSteps, Unreachable } from "./outbox.js";
import { find, pointTo, setText } from "./page.js";
import { askToPersist, read, takeInFormat1 } from "./phone.js";

const RETRY_MS = 3000;

/** A page marks with `id="scores"` the part that a round can change. */
async function showTrueScores() {
  if (!document.getElementById("scores")) return;
  const { text } = await ask(location.href, { headers: { "X-Refresh": "1" } });
  const fresh = new DOMParser().parseFromString(text, "text/html").getElementById("scores");
  if (fresh) document.getElementById("scores")?.replaceWith(fresh);
}

async function catchUp(hadSteps = false) {
  if (document.getElementById("match")) return; // the match screen has taken over this page
  const notice = find("#notice");
  const hasSteps = hadSteps || read().steps.some((step) => step.kind !== "start");
  try {
    const { refusals } = await sendSteps();
    if (document.body.dataset.section === "score") await refreshCopies();
    if (hasSteps) await showTrueScores();
    if (document.getElementById("match")) return;
    pointTo(refusals[0]);
    setText(notice, hasSteps && !refusals.length ? (notice.dataset.sent ?? "") : "");
  } catch (error) {
    if (!(error instanceof Unreachable)) throw error;
    askToPersist();
    if (hasSteps) setTimeout(() => catchUp(true), RETRY_MS);
    if (hasSteps && document.getElementById("scores")) setText(notice, notice.dataset.waiting ?? "");
  }
}

takeInFormat1();
catchUp();
