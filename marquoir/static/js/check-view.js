// Draws the kept referee (templates/checker/offline.html) for the address of a check.
import { screenFor } from "./check-steps.js";
import { keptMatch, keptView } from "./phone.js";

const AT_THE_TABLE = ["match", "caller", "by", "rules", "customs"];

/** Whether the kept referee can show this address. @param {{pathname: string}} address */
export const isCheck = ({ pathname }) => /\/check(\/(call|fit|run))?$/.test(pathname);

/** A match's address, face to face if that is how this tab showed it. @param {string} url */
function asLastShown(url) {
  const address = new URL(url, location.href);
  const near = keptView();
  if (near === "0" || near === "1") address.searchParams.set("face", near);
  return address.href;
}

export class CheckView {
  /** @param {HTMLElement} root  the page's #referee */
  constructor(root) {
    this.root = root;
    /** @type {import("./check-steps.js").Bundle} */
    this.bundle = JSON.parse(this.part("bundle").textContent ?? "");
  }

  /** @param {string} id */
  part(id) {
    return /** @type {HTMLElement} */ (this.root.querySelector(`#${id}`));
  }

  /** @param {{pathname: string, search: string}} address */
  show({ pathname, search }) {
    const check = pathname.slice(pathname.lastIndexOf("/") + 1);
    const query = new URLSearchParams(search);
    const isList = !Object.hasOwn(this.bundle.starts, check);
    const match = keptMatch(query.get("match") ?? "");
    const notice = this.part("other-rules");
    notice.hidden = ["rules", "customs"].every((name) =>
      [null, notice.dataset[name]].includes(query.get(name)),
    );
    this.part("ways").hidden = !isList;
    this.part("screen").hidden = isList;
    this.part("back").hidden = true;
    if (isList) return;

    const { html, answered, cards, names } = screenFor(this.bundle, check, query, match?.players ?? null);
    this.part("screen").innerHTML = html;
    const otherWording = "caller" in names ? "[data-nameless]" : "[data-named]";
    for (const text of this.part("screen").querySelectorAll(otherWording)) text.remove();
    this.fillSlots(cards, names);
    this.completeLinks(pathname, query, answered);
    if (match)
      this.part("screen").querySelector("[data-score]")?.setAttribute("href", asLastShown(match.url));
  }

  /** One at a time, as a slot's HTML may bring more slots. @param {Record<string, string>} cards @param {Record<string, string>} names */
  fillSlots(cards, names) {
    const nextSlot = () => this.part("screen").querySelector("[data-slot]");
    for (let slot = nextSlot(); slot; slot = nextSlot()) {
      const name = slot.getAttribute("data-slot") ?? "";
      if (name in names) slot.replaceWith(names[name]);
      else slot.outerHTML = cards[name] ?? "";
    }
  }

  /**
   * A kept screen's links hold only the answer that they give, or none to start again.
   * @param {string} pathname @param {URLSearchParams} query @param {string[]} answered
   */
  completeLinks(pathname, query, answered) {
    const address = (/** @type {string[]} */ kept, given = new URLSearchParams()) =>
      `${pathname}?${new URLSearchParams([...[...query].filter(([name]) => kept.includes(name)), ...given])}`;
    for (const link of this.part("screen").querySelectorAll("a[href^='?']")) {
      const given = new URLSearchParams(link.getAttribute("href") ?? "");
      link.setAttribute("href", address([...AT_THE_TABLE, ...(`${given}` ? answered : [])], given));
    }
    const last = answered.length === 1 && query.has("by") ? "by" : answered.at(-1);
    const earlier = [...AT_THE_TABLE, ...answered].filter((name) => name !== last);
    this.part("back").querySelector("a")?.setAttribute("href", address(earlier));
    this.part("back").hidden = answered.length === 0;
  }

  /** As on a page just loaded, so that the second half of a double tap does not answer the next question. */
  afterTap() {
    this.root.classList.remove("after-a-tap");
    this.root.getBoundingClientRect(); // a layout in between starts the animation again
    this.root.classList.add("after-a-tap");
    this.part("screen").querySelector("h1")?.focus();
  }
}
