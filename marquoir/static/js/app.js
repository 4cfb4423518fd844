// What every page does.
const { root } = document.body.dataset;

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const secure = location.protocol === "https:" ? "; secure" : "";
if (zone) document.cookie = `marquoir_zone=${zone}; path=${root}; max-age=31536000; samesite=lax${secure}`;

addEventListener("click", ({ target }) => {
  if (target.matches("input.link")) target.select();
  if (target.closest("[data-print]")) print();
  const link = target.closest("[data-language]");
  if (link) link.hash = location.hash;
});

// Rounds waiting on this phone leave from any page. The page of their own match sees to them itself.
function hasWaitingRounds() {
  try {
    return Object.keys(localStorage).some((key) => key.startsWith("marquoir.outbox."));
  } catch {
    return false; // storage is blocked
  }
}
if (hasWaitingRounds()) import("./outbox.js").then((outbox) => outbox.sendOthers());

// Only in a secure context. It waits for the page, so as not to slow the first visit.
addEventListener("load", async () => {
  if (!navigator.serviceWorker) return;
  const registered = await navigator.serviceWorker.register(`${root}sw.js`).catch(() => null);
  if (!registered) return;
  const { active } = await navigator.serviceWorker.ready;
  active.postMessage({ language: document.documentElement.lang, page: location.href });
});
