// The table screen without page loads. The server decides everything: this asks it, and shows the answer.

/** @typedef {{key: string} | {address: string, fromHistory?: boolean}} Wish */

const TIME_LIMIT_MS = 10_000;
const DOUBLE_TAP_MS = 350;
const FINGER_PX = 24;
const SCREEN_LINK = "a[data-screen], [data-screen] a";

/** Taps wait their turn, because each applies to the screen that the one before it brings. @type {Wish[]} */
const waiting = [];

/** The last tap that asked for a screen. @type {{x: number, y: number, key: string | null} | null} */
let lastTap = null;
let shownAt = 0;

/** @param {string} selector */
function element(selector) {
  const found = document.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new Error(`The page has no ${selector}`);
  return found;
}

function shownSuit() {
  return document.querySelector(".keypad input:checked")?.getAttribute("value");
}

/** @param {Wish} wish */
function addressOf(wish) {
  if ("address" in wish) return wish.address;
  const url = new URL(element("#screen").dataset.address ?? "", location.href);
  const suit = shownSuit();
  if (suit) url.searchParams.set("suit", suit);
  url.searchParams.set("key", wish.key);
  return url.href;
}

/** The next screen, or null if the server gave none. @param {string} address */
async function fetchScreen(address) {
  const options = { headers: { "X-Screen-Only": "1" }, signal: AbortSignal.timeout(TIME_LIMIT_MS) };
  const html = await fetch(address, options)
    .then((response) => response.text())
    .catch(() => "");
  return new DOMParser().parseFromString(html, "text/html").getElementById("screen");
}

/** @param {HTMLElement} screen @param {Wish} wish */
function showScreen(screen, wish) {
  const url = new URL(screen.dataset.address ?? "", location.href);
  const isNewPage = url.pathname !== location.pathname;
  const focusedKey =
    document.activeElement?.matches("button[name=key]") && document.activeElement.getAttribute("value");
  element("#screen").replaceWith(screen);
  shownAt = performance.now();
  document.title = screen.dataset.title ?? "";
  // Back leaves a page, rather than undoing one card at a time.
  if (isNewPage && !("fromHistory" in wish)) history.pushState(history.state, "", url);
  else history.replaceState(history.state, "", url);
  for (const link of document.querySelectorAll("a[data-language]")) {
    if (link instanceof HTMLAnchorElement) {
      link.href = `${document.body.dataset.root}${link.hreflang}/check/${url.pathname.split("/").pop()}${url.search}`;
    }
  }
  if (isNewPage || "address" in wish) scrollTo(0, 0);
  const sameKey = focusedKey && !isNewPage && screen.querySelector(`button[value="${focusedKey}"]:enabled`);
  const toFocus = sameKey || screen.querySelector("h1");
  if (toFocus instanceof HTMLElement) toFocus.focus({ preventScroll: true });
  const announced = [...screen.querySelectorAll("[data-announce]")];
  element("#announcement").textContent = announced.map((part) => part.textContent).join(" ");
}

async function serveWaiting() {
  for (let wish = waiting[0]; wish; wish = waiting[0]) {
    element("#screen").setAttribute("aria-busy", "true");
    const suitAsked = shownSuit();
    const screen = await fetchScreen(addressOf(wish));
    element("#unreachable").hidden = screen !== null;
    if (!screen) {
      waiting.length = 0; // the later taps were meant for piles that never came up
      element("#screen").removeAttribute("aria-busy");
      return;
    }
    const suitNow = shownSuit();
    if (suitNow !== suitAsked) {
      // The player has already chosen the next card's suit.
      for (const radio of screen.querySelectorAll(".keypad input")) {
        radio.toggleAttribute("checked", radio.getAttribute("value") === suitNow);
      }
    }
    waiting.shift();
    showScreen(screen, wish);
  }
}

/** @type {Promise<void>} */
let served = Promise.resolve();

/** @param {Wish} wish */
function ask(wish) {
  waiting.push(wish);
  served = served.then(serveWaiting);
  return served;
}

/** Show the table at this address, and tell whether it came. @param {string} address */
export async function load(address) {
  await ask({ address });
  return element("#unreachable").hidden;
}

/**
 * Whether this is the same finger again, before the player can have read the next screen.
 * @param {MouseEvent} event @param {string | null} key
 */
function isDoubleTap(event, key) {
  if (!lastTap || (waiting.length === 0 && performance.now() - shownAt > DOUBLE_TAP_MS)) return false;
  const distance = Math.hypot(event.clientX - lastTap.x, event.clientY - lastTap.y);
  const isFromKeyboard = event.detail === 0; // it has no place on the screen
  return (key !== null && key === lastTap.key) || (!isFromKeyboard && distance < FINGER_PX);
}

/** @param {MouseEvent} event */
function dropDoubleTap(event) {
  const control =
    event.target instanceof Element ? event.target.closest(`button[name=key], ${SCREEN_LINK}`) : null;
  const key = control?.getAttribute("value") ?? null;
  if (isDoubleTap(event, key)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (control) {
    lastTap = { x: event.clientX, y: event.clientY, key };
  }
}

addEventListener("click", dropDoubleTap, { capture: true });

addEventListener("submit", (event) => {
  const key = event.submitter?.getAttribute("value");
  if (!(event.target instanceof HTMLFormElement) || event.target.id !== "keys" || !key) return;
  event.preventDefault();
  ask({ key });
});

addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest(SCREEN_LINK);
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  load(link.href);
});

addEventListener("popstate", () => ask({ address: location.href, fromHistory: true }));

// The address may hold a key just pressed, or no table at all: make it one that can be reloaded or sent.
history.replaceState(null, "", element("#screen").dataset.address);
