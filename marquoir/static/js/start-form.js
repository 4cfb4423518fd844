// The start form, on Home and on the match screen's own list of matches.
import { findAll } from "./page.js";

/** @param {HTMLFormElement} form @returns {HTMLInputElement[]} */
export const nameFields = (form) => [form.player1, form.player2];

/** @param {HTMLFormElement} form */
export function showPicked(form) {
  const names = nameFields(form).map((field) => field.value);
  for (const chip of findAll("[name=pick]", form)) {
    chip.setAttribute("aria-pressed", String(names.includes(chip.getAttribute("value") ?? "")));
  }
}

/** Any form that begins a match: see templates/scores/begin.html. @param {HTMLFormElement} form @param {HTMLElement | null} [button] @returns {Wanted} */
export function readStart(form, button) {
  const fields = new FormData(form);
  if (button instanceof HTMLButtonElement && button.name) fields.set(button.name, button.value);
  const text = (/** @type {string} */ name) =>
    String(fields.get(name) ?? "")
      .trim()
      .replace(/\s+/g, " ");
  /** @type {Pair} */
  const players = [text("player1"), text("player2")];
  const offered = new URLSearchParams(text("offered"));
  const playerIds = /** @type {PlayerIds} */ (players.map((name) => offered.get(name)));
  return {
    players,
    playerIds,
    target: Number(text("target")),
    seen: text("seen").split(" ").filter(Boolean),
  };
}

// A tap on a known player fills the first free name, and a second tap frees it.
addEventListener("click", (event) => {
  const chip = event.target instanceof Element && event.target.closest("#start [name=pick]");
  if (!(chip instanceof HTMLButtonElement) || !chip.form) return;
  event.preventDefault();
  const fields = nameFields(chip.form);
  const holding = fields.find((field) => field.value === chip.value);
  if (holding) holding.value = "";
  else (fields.find((field) => !field.value.trim()) ?? fields[1]).value = chip.value;
  showPicked(chip.form);
});

addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement && target.form?.id === "start") showPicked(target.form);
});
