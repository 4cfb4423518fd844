// "Can this card go there?" with no network. Every answer comes from the engine's table.
const page = document.getElementById("offline");
const { under, table, rulings, warnings, names } = JSON.parse(page.dataset.answers);

function steps(asked) {
  const [card, place, onto] = ["card", "place", "onto"].map((name) => asked.get(name));
  if (!Object.hasOwn(names, card)) return ["card"];
  if (!Object.hasOwn(table, place)) return ["place"];
  if (!under.includes(onto)) return ["onto", place];
  const [fits, sentence] = rulings[table[place][card].charCodeAt(under.indexOf(onto)) - 97];
  const because = document.getElementById("because");
  because.textContent = sentence;
  because.innerHTML = because.innerHTML.replace("{card}", names[card]).replace("{onto}", names[onto]);
  document.getElementById("warning").textContent = warnings[`${place} ${card}`] ?? "";
  return ["answer", fits ? "fits" : "misfit"];
}

function show() {
  const shown = steps(new URLSearchParams(location.search));
  for (const part of page.querySelectorAll("[data-step]")) {
    part.hidden = !part.dataset.step.split(" ").some((step) => shown.includes(step));
  }
  page.querySelector(".picker").reset();
}

page.addEventListener("click", (event) => {
  const href = event.target.closest("a[href^='#']")?.getAttribute("href");
  if (!href) return;
  event.preventDefault();
  const asked = new URLSearchParams(href === "#" ? "" : location.search);
  if (href !== "#") asked.set(steps(asked)[0], href.slice(1));
  history.pushState(null, "", `${location.pathname.replace(/\/check.*/, "/check/fit")}?${asked}`);
  show();
  [...page.querySelectorAll("h1")].find((heading) => heading.offsetParent).focus();
});
addEventListener("popstate", show);
show();
