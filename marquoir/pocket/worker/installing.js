// The first visit, and updates. A release whose installing throws is dropped by the browser, which keeps the
// one before and tries again at a later page.
import { DOWNLOADS, discardAllBut, obtainAll } from "./downloads.js";
import { NAME, SCOPE, worker } from "./scope.js";
import { readStamp } from "./storage.js";

const RETRY_BROKEN_UPDATE_MS = 24 * 3600 * 1000;

/** The cache of the replies that do not wait for Python. @param {Release} release */
export const keptBy = (release) => `${NAME} kept ${release.id}`;

export async function matchBeingPlayed() {
  const { playing } = await readStamp();
  return playing && playing.until > Date.now() ? playing : null;
}

/** A release that waited would take over when the browser next starts, perhaps between two rounds. */
async function refuseDuringMatch() {
  if (worker.registration.active && (await matchBeingPlayed())) throw new Error("A match is being played");
}

/** Rehearsing takes seconds, so an update that fails is not tried at every page. @param {import("./python.js").Python} python */
async function rehearse(python) {
  const cache = await caches.open(DOWNLOADS);
  const note = `${SCOPE}failed/${python.release.id}`;
  const failedAt = Number(await (await cache.match(note))?.text());
  if (worker.registration.active && Math.abs(Date.now() - failedAt) < RETRY_BROKEN_UPDATE_MS) {
    throw new Error("This release has already failed today");
  }
  try {
    return await python.rehearse();
  } catch (error) {
    await cache.put(note, new Response(String(Date.now())));
    throw error;
  }
}

/** The first visit's page listens to the channel. @param {import("./python.js").Python} python */
export async function install(python) {
  const channel = new BroadcastChannel(NAME);
  let stage = "downloading";
  try {
    await refuseDuringMatch();
    await obtainAll(Object.values(python.release.downloads), (share) => channel.postMessage({ share }));
    stage = "starting";
    const replies = await rehearse(python);
    const kept = await caches.open(keptBy(python.release));
    for (const [path, response] of replies) await kept.put(path, response);
    await refuseDuringMatch();
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    channel.postMessage({ failed: isFull ? "storing" : stage, cause: String(error) });
    throw error;
  }
  await worker.skipWaiting();
}

/** @param {Release} release */
export async function discardOtherReleases(release) {
  for (const name of await caches.keys()) {
    if (name.startsWith(`${NAME} kept `) && name !== keptBy(release)) await caches.delete(name);
  }
  await discardAllBut(Object.values(release.downloads));
}
