// Where the evening is kept: localStorage, or the page's memory when that is blocked or full.
import { adoptFormat1, completeFormat2, copyOf, EMPTY, sheetOf } from "./evening.js";
import { addressOf, ROOT } from "./page.js";

const KEY = `marquoir.evening:${ROOT}`;
const VIEW = `marquoir.view:${ROOT}`;
const FORMAT_1 = "marquoir.outbox.";

let memory = EMPTY;
let storageWorks = true;

/** False when closing the page would lose the waiting steps. */
export const isDurable = () => storageWorks;

/** @template T @param {() => T} use */
function withStorage(use) {
  try {
    return storageWorks ? use() : null;
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    storageWorks = false;
    return null;
  }
}

/** @param {string} key */
function stored(key) {
  try {
    return JSON.parse(withStorage(() => localStorage.getItem(key)) ?? "null");
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return null;
  }
}

/** Read each time, as another tab may have written. */
export function read() {
  const found = stored(KEY);
  if (storageWorks) memory = found?.v === EMPTY.v ? completeFormat2(found) : EMPTY;
  return memory;
}

/** @param {(evening: Evening) => Evening} change */
export function update(change) {
  const before = read();
  memory = change(before);
  if (memory !== before) withStorage(() => localStorage.setItem(KEY, JSON.stringify(memory)));
}

let hasAskedToPersist = false;

/** A browser may erase a site's storage after a week. Firefox asks the player, so ask only once rounds are at stake. */
export function askToPersist() {
  if (hasAskedToPersist || !read().steps.some((step) => step.kind === "round")) return;
  hasAskedToPersist = true;
  navigator.storage?.persist?.().catch(() => false); // only in a secure context
}

/** For this tab, so that with no server the score comes back as it was shown. @param {Seat | null} near */
export function keepView(near) {
  withStorage(() => sessionStorage.setItem(VIEW, String(near)));
}

/** The near seat of face to face, as an address writes it. */
export const keptView = () => withStorage(() => sessionStorage.getItem(VIEW));

/** Move the rounds that an earlier release left waiting into the evening. */
export function takeInFormat1() {
  for (const key of withStorage(() => Object.keys(localStorage)) ?? []) {
    const box = key.startsWith(FORMAT_1) && stored(key);
    if (!box?.api?.startsWith(`${ROOT}api/`)) continue;
    update((evening) => adoptFormat1(evening, key.slice(FORMAT_1.length), box.taps));
    withStorage(() => localStorage.removeItem(key));
  }
}

/** A kept match and the address of its screen: with no id, the one being played. @param {string} id */
export function keptMatch(id) {
  const playing = sheetOf(read(), read().playing);
  const copy = id ? copyOf(read(), id) : playing?.inProgress && playing.copy;
  return copy ? { players: copy.players, url: addressOf(copy.id) } : null;
}
