// The edition's large files. Each piece is kept as it arrives, so an interrupted download goes on.
import { NAME, SCOPE } from "./scope.js";

export const DOWNLOADS = `${NAME} downloads`;
const PIECE_PATIENCE_MS = 60_000;

const fetchFromHost = fetch; // python.js replaces the global one

/** An update does not fetch again a file that has not changed. @param {Download} download */
const addressOf = (download) => `${SCOPE}whole/${download.digest}`;

/**
 * A whole file, from the cache or else from the host.
 * @param {Download} download
 * @param {(pieces: number) => void} advance
 */
export async function obtain(download, advance = () => {}) {
  const cache = await caches.open(DOWNLOADS);
  const found = await cache.match(addressOf(download));
  if (found) {
    advance(download.pieces.length);
    return found;
  }
  const pieces = [];
  for (const { path, integrity } of download.pieces) {
    let piece = await cache.match(SCOPE + path);
    if (!piece) {
      const signal = AbortSignal.timeout(PIECE_PATIENCE_MS);
      piece = await fetchFromHost(SCOPE + path, { integrity, signal, cache: "no-store" });
      await cache.put(SCOPE + path, piece.clone());
    }
    pieces.push(await piece.arrayBuffer());
    advance(1);
  }
  const unzipped = new Blob(pieces).stream().pipeThrough(new DecompressionStream("gzip"));
  const content = await new Response(unzipped).arrayBuffer();
  // WebAssembly is compiled as it is read, if it has this type. Nothing looks at the other files' type.
  const whole = new Response(content, { headers: { "Content-Type": "application/wasm" } });
  await cache.put(addressOf(download), whole.clone());
  for (const { path } of download.pieces) await cache.delete(SCOPE + path);
  return whole;
}

/** @param {Download[]} downloads @param {(share: number) => void} report */
export async function obtainAll(downloads, report) {
  const total = downloads.flatMap(({ pieces }) => pieces).length;
  let done = 0;
  const advance = (/** @type {number} */ pieces) => {
    done += pieces;
    report(done / total);
  };
  await Promise.all(downloads.map((download) => obtain(download, advance)));
}

/** @param {Download[]} wanted */
export async function discardAllBut(wanted) {
  const cache = await caches.open(DOWNLOADS);
  for (const request of await cache.keys()) {
    if (!wanted.map(addressOf).includes(request.url)) await cache.delete(request);
  }
}
