// The match page: the server's HTML, with the taps that it does not show yet laid over it.
const byId = (id) => document.getElementById(id);
const words = JSON.parse(byId("live").dataset.words);

export const say = (key, values = {}) => words[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
export const readState = () => JSON.parse(byId("match").dataset.state);

function element(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function setText(node, text) {
  if (node.textContent !== text) node.textContent = text; // or a screen reader would say it again
}

export function notify(text) {
  setText(byId("notice"), text);
}

export function replaceMatch(fresh) {
  const focused = byId("match").contains(document.activeElement) && document.activeElement.id;
  byId("match").replaceWith(fresh);
  for (const flash of document.querySelectorAll("[data-flash]")) flash.remove();
  if (focused) byId(focused)?.focus({ preventScroll: true });
}

function waitingLine({ number, winner, version }) {
  const line = element("tr", "", "waiting");
  const cells = winner === null ? [Object.assign(element("td"), { colSpan: 2 })] : [element("td"), element("td")];
  const written = cells[winner ?? 0];
  written.append(winner === null ? element("small", say("blocked")) : element("b", "1"));
  if (!version) written.append(element("small", say("waiting")));
  line.append(Object.assign(element("th", number), { scope: "row" }), ...cells, element("td"));
  return line;
}

export function paint(state, { taps, score, next, winner }, locked) {
  setText(byId("spoken"), state.names.map((name, seat) => `${name} ${score[seat]}`).join(", "));
  byId("undo").disabled = next === 1;
  for (const button of byId("match").querySelectorAll("button")) {
    button.setAttribute("aria-disabled", locked || (winner !== -1 && button.name === "winner"));
  }
  if (!state.open) return;
  const prompt = winner === -1 ? say("prompt", { number: next }) : say("decided", { name: state.names[winner] });
  setText(byId("prompt"), prompt);
  score.forEach((rounds, seat) => {
    const card = byId(`seat${seat}`);
    setText(card.querySelector(".score"), String(rounds));
    card.querySelector(".point").hidden = winner !== -1 || rounds !== state.target - 1;
    card.querySelector(".unsent").hidden = !taps.some((tap) => tap.winner === seat && !tap.version);
    card.querySelectorAll(".pips i").forEach((pip, index) => pip.classList.toggle("on", index < rounds));
  });
  const entry = byId("entry");
  if (!entry) return; // face to face
  for (const line of byId("match").querySelectorAll(".waiting")) line.remove();
  entry.before(...taps.map(waitingLine));
  entry.hidden = winner !== -1;
  setText(entry.cells[0], String(next));
}

let focusedBefore;

// Ask `text`, with a button for each [label, act]. No text takes the question away.
export function question(text, answers = []) {
  const box = byId("question");
  const buttons = answers.map(([label, act]) => Object.assign(element("button", label, "button"), { onclick: act }));
  const heading = { id: "asked", role: "heading", ariaLevel: 1 }; // the match's own is inert meanwhile
  box.replaceChildren(Object.assign(element("p", text), heading), ...buttons);
  if (box.hidden) focusedBefore = document.activeElement.id;
  box.hidden = !text;
  byId("match").inert = Boolean(text);
  (text ? box : byId(focusedBefore))?.focus({ preventScroll: true });
}

export const isAsking = () => !byId("question").hidden;
