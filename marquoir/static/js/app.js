// What every page does.
const { root, worker, formPage } = document.body.dataset;

addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  if (target instanceof HTMLInputElement && target.matches(".link")) target.select();
  if (target.closest("[data-print]")) print();
  const link = target.closest("[data-language]");
  if (link instanceof HTMLAnchorElement) link.hash = location.hash;
});

const refusal = document.querySelector("main [role=alert]");
refusal?.scrollIntoView({ block: "nearest" }); // it may be far down its form
// Back to a refused form must fetch its page, and not ask to send it again.
if (refusal && formPage) history.replaceState(null, "", formPage);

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

function tellTimeZone() {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const secure = location.protocol === "https:" ? "; secure" : "";
  if (zone) document.cookie = `marquoir_zone=${zone}; path=${root}; max-age=31536000; samesite=lax${secure}`;
}

/** Only in a secure context. @param {string} address */
async function registerWorker(address) {
  const registered = await navigator.serviceWorker?.register(address).catch(() => null);
  if (!registered) return;
  const { active } = await navigator.serviceWorker.ready;
  active?.postMessage({ language: document.documentElement.lang });
}

// Both are for a server. The pocket edition's worker is there before any page, and knows the time zone.
if (worker) {
  tellTimeZone();
  addEventListener("load", () => registerWorker(worker)); // later, so as not to slow the first visit
}
