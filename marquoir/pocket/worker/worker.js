// The pocket edition's service worker, which stands where the server would.
import { discardOtherReleases, install, keptBy, matchBeingPlayed } from "./installing.js";
import { Python } from "./python.js";
import { ROOT, SCOPE, worker } from "./scope.js";

const PAGE_HEADERS = { "Content-Type": "text/html; charset=utf-8", "Cache-Control": "no-store" };

/** @param {Release} release @param {string} url */
const kept = (release, url) => caches.match(url, { cacheName: keptBy(release), ignoreVary: true });

/**
 * What to show while Python has yet to start: the score screen, which works from the phone's own copy of the
 * match, or else a page that says it is coming. Both ask for Python only once they are drawn, as the worker
 * can serve nothing while it starts.
 * @param {Release} release
 * @param {string} path
 */
async function standIn(release, path) {
  const playing = /^(\w+\/resume)?$/.test(path) && (await matchBeingPlayed());
  if (playing) return Response.redirect(new URL(playing.path, SCOPE));
  const language = path.match(/^(\w+)\/(evening|matches\/\w+)$/)?.[1];
  const screen = language && (await kept(release, `${SCOPE}${language}/evening`));
  return screen || new Response(release.waitingPage, { headers: PAGE_HEADERS });
}

/**
 * Python has crashed, or storage cannot be read. A script handles that as it does a lost connection, but a
 * page would be the browser's own error, which has no way out in an installed app.
 * @param {Release} release
 * @param {Request} request
 * @param {unknown} error
 */
function failure(release, request, error) {
  console.error(error);
  if (request.mode !== "navigate") return Response.error();
  const page = release.failedPage.replace("HOME_ADDRESS", () => SCOPE);
  return new Response(page, { status: 500, headers: PAGE_HEADERS });
}

/** @param {Python} python @param {Request} request @param {string} path */
async function respond(python, request, path) {
  if (path === "index.html") return Response.redirect(SCOPE);
  if (request.headers.has("X-Wake")) return python.start().then(() => new Response());
  if (request.method !== "GET") return python.answer(request);
  if (request.mode !== "navigate") return (await kept(python.release, request.url)) ?? python.answer(request);
  return python.isStarted ? python.answer(request) : standIn(python.release, path);
}

/** The build's sw.js calls this. @param {Release} release @param {LoadPyodide} loadPyodide */
export function serve(release, loadPyodide) {
  const python = new Python(release, loadPyodide);
  worker.addEventListener("install", (event) => event.waitUntil(install(python)));
  worker.addEventListener("activate", (event) => event.waitUntil(discardOtherReleases(release)));
  worker.addEventListener("fetch", (event) => {
    const { request } = event;
    const path = new URL(request.url).pathname.slice(ROOT.length);
    const isOurs = [...release.firstSegments, "index.html"].includes(path.split("/")[0]);
    if (!request.url.startsWith(SCOPE) || !isOurs) return;
    const response = respond(python, request, path).catch((error) => failure(release, request, error));
    event.respondWith(response);
    event.waitUntil(response); // a page that is closed must not cut a write short
  });
}
