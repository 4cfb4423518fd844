// The lesson and the round without page loads. The server decides everything: this asks it, and moves the cards.

const TIME_LIMIT_MS = 20_000;
const PHONE_MOVE_MS = 2200; // the same after a fault as after a fine move
const DOUBLE_TAP_MS = 300;
const GLIDE = { duration: 380, easing: "ease-out" };

let isPaused = false;
let phoneTimer = 0;
let lastKey = "";
/** The request on its way. @type {AbortController | null} */
let pending = null;
/** A pile tapped meanwhile: it applies to the screen that comes. @type {string | null} */
let nextPile = null;

/** @param {string} selector */
function element(selector) {
  const found = document.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new Error(`The page has no ${selector}`);
  return found;
}

/** @param {string} key */
function addressWith(key) {
  const form = /** @type {HTMLFormElement} */ (element("#keys"));
  const url = new URL(form.action);
  for (const field of form.querySelectorAll("input")) url.searchParams.set(field.name, field.value);
  url.searchParams.set("key", key);
  return url.href;
}

/** The 24 places of the board, always in the same order. */
function piles() {
  return [...document.querySelectorAll(".pile")].map((pile) => ({
    pile,
    size: Number(pile.getAttribute("data-size")),
    face: pile.querySelector(".face:not(.landed-on)"),
    isFaceDown: pile.querySelector(".face:not(.landed-on) .reverse") !== null,
    box: (pile.querySelector(".top-of-pile") ?? pile).getBoundingClientRect(),
  }));
}

/** A pile that grew got its card from one that shrank. @param {ReturnType<typeof piles>} before */
function showWhatMoved(before) {
  const after = piles();
  const source = before.find(({ size }, index) => after[index].size < size);
  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  for (const [index, { pile, size, face, isFaceDown, box }] of after.entries()) {
    const hasArrived = source && size > before[index].size;
    const isFlipped = size === before[index].size && before[index].isFaceDown && !isFaceDown;
    if (hasArrived || isFlipped) pile.classList.add("landed");
    if (isStill || !face) continue;
    if (isFlipped) face.animate({ scale: ["0 1", "1 1"] }, GLIDE);
    if (hasArrived) {
      const unit = 52 / box.width; // a card's width in its own picture
      const from = `${(source.box.x - box.x) * unit}px ${(source.box.y - box.y) * unit}px`;
      const glide = face.animate({ translate: [from, "0 0"] }, GLIDE);
      // What the card lands on shows until then. In a row it still does afterwards.
      const covered = pile.querySelector(".strip") ? null : before[index].face;
      covered?.classList.add("landed-on");
      if (covered) face.before(covered);
      glide.onfinish = () => covered?.remove();
    }
  }
}

/** Where the keyboard is, as a selector that holds on the next screen too. */
function focusedControl() {
  const focused = document.activeElement;
  if (focused?.matches("[data-step]")) return "[data-step]";
  if (focused?.matches("#pause")) return "#pause";
  return focused?.matches("[name=key]")
    ? `[name=key][value="${focused.getAttribute("value")}"]:enabled`
    : "h1";
}

/** @param {HTMLElement} screen */
function show(screen) {
  const [before, focused] = [piles(), focusedControl()];
  element("#screen").replaceWith(screen);
  letPhonePlay();
  showWhatMoved(before);
  element(screen.querySelector(focused) ? focused : "h1").focus({ preventScroll: true });
  element("#announcement").innerHTML = element("#sentence").innerHTML;
}

/** The second half of a double tap would land on the new screen. Other piles answer at once. */
function catchSecondTap() {
  for (const control of document.querySelectorAll(`.actions, [data-step], .pile[value="${lastKey}"]`)) {
    control.classList.add("just-tapped");
    setTimeout(() => control.classList.remove("just-tapped"), DOUBLE_TAP_MS);
  }
}

function letPhonePlay() {
  clearTimeout(phoneTimer);
  const pause = document.getElementById("pause");
  pause?.removeAttribute("hidden");
  pause?.setAttribute("aria-pressed", String(isPaused));
  if (isPaused || document.hidden || element("#screen").dataset.phone !== "plays") return;
  phoneTimer = setTimeout(() => load(addressWith("go"), "replaceState"), PHONE_MOVE_MS);
}

/** A later request replaces this one, so a call is always on the move that is on the screen.
 * @param {string} address @param {"pushState" | "replaceState"} record */
async function load(address, record) {
  clearTimeout(phoneTimer);
  pending?.abort();
  const request = new AbortController();
  pending = request;
  const limit = setTimeout(() => request.abort(), TIME_LIMIT_MS);
  const html = await fetch(address, { signal: request.signal })
    .then((response) => (response.status < 500 ? response.text() : null))
    .catch(() => null);
  clearTimeout(limit);
  if (pending !== request) return;
  const pile = nextPile;
  pending = nextPile = null;
  element("#unreachable").hidden = html !== null;
  if (html === null) return;
  const screen = new DOMParser().parseFromString(html, "text/html").getElementById("screen");
  if (!screen) return location.assign(address); // the end of the round is a page of its own
  history[record](null, "", address);
  show(screen);
  if (record === "pushState") catchSecondTap();
  if (pile) load(addressWith(pile), "pushState");
}

addEventListener("click", (event) => {
  const control = event.target instanceof Element && event.target.closest("[name=key], [data-step], #pause");
  if (!control || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const key = control.getAttribute("value") ?? "";
  if (control.id === "pause") {
    isPaused = !isPaused;
    pending?.abort();
    pending = null;
    letPhonePlay();
  } else if (pending && control.matches(".pile")) {
    if (key !== lastKey) nextPile = key;
  } else {
    load(control instanceof HTMLAnchorElement ? control.href : addressWith(key), "pushState");
  }
  lastKey = key;
});

// Back takes a tap back. The phone then waits, or it would play on and undo that.
addEventListener("popstate", async () => {
  await load(location.href, "replaceState");
  if (element("#screen").dataset.phone) element("#screen").dataset.phone = "waits";
  letPhonePlay();
});
document.addEventListener("visibilitychange", letPhonePlay);
letPhonePlay();
