// The Check tab with no network: shows the screen for the address, and follows links without a request.
import { keeping, screenFor } from "./check-steps.js";
import { keptMatch } from "./phone.js";

const ON_EVERY_STEP = ["match", "caller", "rules"];

const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {import("./check-steps.js").Bundle} */
const bundle = JSON.parse(part("bundle").textContent ?? "");

/** The check that an address is about, if this page holds it. */
function checkAt(/** @type {{pathname: string}} */ address) {
  const [, check] = address.pathname.match(/\/check\/(\w+)$/) ?? [];
  return Object.hasOwn(bundle.starts, check) ? check : null;
}

function show() {
  const check = checkAt(location);
  part("ways").hidden = check !== null;
  part("screen").hidden = check === null;
  part("back").hidden = true;
  const query = new URLSearchParams(location.search);
  const linkRules = query.get("rules");
  part("other-rules").hidden = !linkRules || linkRules === part("other-rules").dataset.rules;
  if (check === null) return;

  const players = keptMatch(query.get("match") ?? "")?.players ?? null;
  const { html, answered, cards, names } = screenFor(bundle, check, query, players);
  part("screen").innerHTML = html;
  for (const slot of part("screen").querySelectorAll("[data-slot]")) {
    const name = slot.getAttribute("data-slot") ?? "";
    if (name in names) slot.replaceWith(names[name]);
    else slot.outerHTML = cards[name] ?? "";
  }
  completeLinks(query, answered);
  part("back").hidden = answered.length === 0;
}

/**
 * A kept screen's links hold only the answer that they give, or none to start again.
 * @param {URLSearchParams} query
 * @param {string[]} answered
 */
function completeLinks(query, answered) {
  for (const link of part("screen").querySelectorAll("a[href^='?']")) {
    const given = new URLSearchParams(link.getAttribute("href") ?? "");
    const soFar = keeping(query, [...ON_EVERY_STEP, "by", ...(`${given}` ? answered : [])]);
    link.setAttribute("href", `?${new URLSearchParams([...soFar, ...given])}`);
  }
  const earlier = keeping(query, [...ON_EVERY_STEP, ...answered.slice(0, -1)]);
  part("back").querySelector("a")?.setAttribute("href", `?${earlier}`);
}

/** As on a page just loaded, so that the second half of a double tap does not answer the next question. */
function catchDoubleTap() {
  document.body.classList.remove("after-a-tap");
  document.body.getBoundingClientRect(); // a layout in between starts the animation again
  document.body.classList.add("after-a-tap");
}

document.querySelector("main")?.addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (!link || checkAt(link) === null) return;
  event.preventDefault();
  history.pushState(null, "", link.href);
  show();
  scrollTo(0, 0);
  catchDoubleTap();
  part("screen").querySelector("h1")?.focus();
});
addEventListener("popstate", show);
show();
