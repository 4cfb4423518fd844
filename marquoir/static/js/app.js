// What every page does.
const { root } = document.body.dataset;

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const secure = location.protocol === "https:" ? "; secure" : "";
if (zone) document.cookie = `marquoir_zone=${zone}; path=${root}; max-age=31536000; samesite=lax${secure}`;

addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  if (target instanceof HTMLInputElement && target.matches(".link")) target.select();
  if (target.closest("[data-print]")) print();
  const link = target.closest("[data-language]");
  if (link instanceof HTMLAnchorElement) link.hash = location.hash;
});

// A refusal may be far down its form.
document.querySelector("main [role=alert]")?.scrollIntoView({ block: "nearest" });

function keepsScores() {
  try {
    return Object.keys(localStorage).some((key) => /^marquoir\.(evening|outbox)/.test(key));
  } catch (error) {
    if (error instanceof DOMException) return false; // storage is blocked
    throw error;
  }
}

// The match screen sends its own steps. If the network drops during this import, the next page tries again.
if (!document.getElementById("match") && (keepsScores() || document.getElementById("start"))) {
  import("./catch-up.js").catch((error) => console.error(error));
}

// Only in a secure context. It waits for the page, so as not to slow the first visit.
addEventListener("load", async () => {
  const registered = await navigator.serviceWorker?.register(`${root}sw.js`).catch(() => null);
  if (!registered) return;
  const { active } = await navigator.serviceWorker.ready;
  active?.postMessage({ language: document.documentElement.lang });
});
