// Keeps the match screen, the rules and the referee working with no network, in every language.
// It holds nobody's scores: the match screen draws them from the phone's own copies.
// web/offline.py puts RELEASE, ASSETS, LANGUAGES and STAND_INS above this text.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const ROOT = new URL(worker.registration.scope).pathname;
const FAMILY = `marquoir ${ROOT} `;
const CACHE = FAMILY + RELEASE;
const LAST_LANGUAGE = `${ROOT}language`;
const PAGES = LANGUAGES.flatMap((code) => Object.keys(STAND_INS).map((page) => `${ROOT}${code}/${page}`));

const PATIENCE_MS = 3000;
const HOME_PATIENCE_MS = 8000; // the real Home has more on it than its stand-in

/** "/fr/check/fit" is the page "check/fit" in "fr". A link from another phone has no language. @param {string} url */
function locate(url) {
  const [first, ...rest] = new URL(url).pathname.slice(ROOT.length).split("/");
  if (LANGUAGES.includes(first)) return { language: first, page: rest.join("/") };
  return { language: null, page: [first, ...rest].join("/") };
}

/** @param {string} url */
const kept = (url) => caches.match(url, { cacheName: CACHE, ignoreVary: true });

/** @param {string} url */
async function keepPage(url) {
  const response = await fetch(url, { headers: { "X-Refresh": "1" } });
  if (!response.ok || response.redirected) throw new Error(`${url} answered ${response.status}`);
  await (await caches.open(CACHE)).put(url, response);
}

/** Fetch again the pages that were written under other rules than the table's. @param {Response} latest */
async function followRules(latest) {
  const rules = latest.headers.get("X-Rules");
  if (!rules) return;
  for (const url of PAGES) {
    if ((await kept(url))?.headers.get("X-Rules") !== rules) await keepPage(url);
  }
}

/** @param {string} language */
async function keepLanguage(language) {
  await (await caches.open(CACHE)).put(LAST_LANGUAGE, new Response(language));
}

async function lastLanguage() {
  const found = await caches.match(LAST_LANGUAGE);
  const wishes = [await found?.text(), navigator.language.slice(0, 2)];
  return wishes.find((code) => code && LANGUAGES.includes(code)) ?? LANGUAGES[0];
}

worker.addEventListener("install", (event) => {
  const fill = async () => {
    await (await caches.open(CACHE)).addAll(ASSETS);
    for (const url of PAGES) await keepPage(url);
    await keepLanguage(await lastLanguage());
    await worker.skipWaiting();
  };
  event.waitUntil(fill());
});

worker.addEventListener("activate", (event) => {
  const replace = async () => {
    const old = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
    await Promise.all(old.map((name) => caches.delete(name)));
    await worker.clients.claim();
  };
  event.waitUntil(replace());
});

// Each page says which language is in use, for the addresses that have none.
worker.addEventListener("message", (event) => {
  event.waitUntil(keepLanguage(event.data.language));
  event.waitUntil(worker.clients.claim()); // a page that was on its way during activation was missed
});

/** The kept page that can do the work of this one. @param {string} url */
async function standIn(url) {
  const { language, page } = locate(url);
  const found = Object.entries(STAND_INS).find(([, pattern]) => new RegExp(`^(${pattern})$`).test(page));
  return found && kept(`${ROOT}${language ?? (await lastLanguage())}/${found[0]}`);
}

/** @param {string} url @param {Promise<Response>} answer */
async function navigate(url, answer) {
  const { language, page } = locate(url);
  const spare = standIn(url);
  const slow = new Promise((resolve) => setTimeout(resolve, page === "" ? HOME_PATIENCE_MS : PATIENCE_MS));
  const spareIfSlow = slow.then(async () => (await spare) ?? answer);
  const response = await Promise.race([answer, spareIfSlow]).catch(() => null);
  if (response && response.status < 500) return response;
  const apology = await kept(`${ROOT}${language ?? (await lastLanguage())}/offline`);
  return (await spare) ?? response ?? apology ?? Response.error();
}

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(worker.registration.scope)) return;
  const { page } = locate(request.url);
  if (request.mode === "navigate") {
    const answer = fetch(request);
    event.respondWith(navigate(request.url, answer));
    event.waitUntil(answer.then(followRules).catch(() => null)); // the next page tries again
  } else if (page === "check/offline") {
    // An open match asks for it when the table's rules have changed.
    const answer = fetch(request);
    event.respondWith(answer);
    event.waitUntil(answer.then(followRules).catch(() => null));
  } else if (/^(static\/|blanks\/|evening$)/.test(page)) {
    event.respondWith(kept(request.url).then((found) => found ?? fetch(request)));
  }
});
