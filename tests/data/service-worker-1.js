// Keeps the open match, the rules and the quick check working with no network.
// The server puts RELEASE, ASSETS and LANGUAGES above this text.
const ROOT = new URL(registration.scope).pathname;
const FAMILY = `marquoir ${ROOT} `;
const CACHE = FAMILY + RELEASE;
const PATIENCE_MS = 3000;
const MATCH = /^matches\/\w+$/;

// "/fr/check/fit" is the page "check/fit" in "fr". A link from another phone has no language.
function locate(url) {
  const [first, ...rest] = new URL(url).pathname.slice(ROOT.length).split("/");
  return LANGUAGES.includes(first) ? { language: first, page: rest.join("/") } : { page: [first, ...rest].join("/") };
}

const bare = (url) => url.split("#")[0];
const isKept = ({ language, page }) => language && (MATCH.test(page) || page === "rules");

// Called with every answer for a page that is kept. The last one stored is the last one seen.
async function store(url, response) {
  const cache = await caches.open(CACHE);
  const gone = response.status === 404;
  if (!gone && (!response.ok || response.redirected)) return;
  if (!gone) await cache.put(url, response);
  const matches = (await cache.keys()).filter((key) => MATCH.test(locate(key.url).page));
  // One copy of a match: another view or language of it would show an older score.
  const older = matches.filter((key) => locate(key.url).page === locate(url).page && (gone || bare(key.url) !== bare(url)));
  const dropped = [...older, ...matches.filter((key) => !older.includes(key)).slice(0, -6)];
  await Promise.all(dropped.map((key) => cache.delete(key, { ignoreVary: true })));
}

const fetchPage = async (url) => store(url, await fetch(url, { headers: { "X-Refresh": "1" } }));

addEventListener("install", (event) => {
  const fill = async () => {
    await (await caches.open(CACHE)).addAll(ASSETS);
    for (const name of await caches.keys()) {
      if (!name.startsWith(FAMILY) || name === CACHE) continue;
      const pages = (await (await caches.open(name)).keys()).filter((key) => locate(key.url).language);
      for (const { url } of pages) await fetchPage(url);
    }
    await skipWaiting();
  };
  event.waitUntil(fill());
});

addEventListener("activate", (event) => {
  const replace = async () => {
    const old = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
    await Promise.all(old.map((name) => caches.delete(name)));
    await clients.claim();
  };
  event.waitUntil(replace());
});

// Each page says which language is in use, and where it is: the first one loaded before this worker did.
addEventListener("message", (event) => {
  const { language, page } = event.data;
  const wanted = ["rules", "check/offline", "offline"].map((name) => `${registration.scope}${language}/${name}`);
  if (isKept(locate(page))) wanted.push(bare(page));
  const complete = async (url) => (await kept(url)) || fetchPage(url).catch(() => {});
  event.waitUntil(Promise.all(wanted.map(complete)));
});

const kept = (url) => caches.match(url, { cacheName: CACHE, ignoreVary: true });

async function standIn(url) {
  const { language, page } = locate(url);
  const pages = (await (await caches.open(CACHE)).keys()).reverse().map((key) => ({ url: key.url, ...locate(key.url) }));
  const find = (test) => pages.find((each) => test(each.page) && each.language === language) ?? pages.find((each) => each.language && test(each.page));
  if (page === "" || page === "resume") {
    const last = find((name) => MATCH.test(name));
    return last && Response.redirect(last.url);
  }
  const wanted = page === "check" || page === "check/fit" ? "check/offline" : page;
  return (await kept(url)) ?? kept(find((name) => name === wanted)?.url ?? url);
}

async function navigate(url, answer) {
  const spare = standIn(url);
  const slow = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([answer, slow.then(async () => (await spare) ?? answer)]).catch(() => null);
  if (response && response.status < 500) return response;
  const { language } = locate(url);
  return (await spare) ?? response ?? (await offlinePage(language)) ?? Response.error();
}

async function offlinePage(language) {
  const found = await Promise.all([language, ...LANGUAGES].map((code) => kept(`${ROOT}${code}/offline`)));
  return found.find(Boolean);
}

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(registration.scope)) return;
  const where = locate(request.url);
  if (where.page.startsWith("static/")) {
    return event.respondWith(kept(request.url).then((found) => found ?? fetch(request)));
  }
  if (request.mode !== "navigate" && !isKept(where)) return;
  const answer = fetch(request);
  if (isKept(where)) event.waitUntil(answer.then((response) => store(request.url, response.clone())).catch(() => {}));
  event.respondWith(request.mode === "navigate" ? navigate(request.url, answer) : answer);
});
